// The filters that grade a photo's colors.

#include "darkroomrig.h"

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

class TestGrading : public DarkroomRig
{
    Q_OBJECT

private Q_SLOTS:
    void gradingGivesEachRangeItsHueAndKeepsItsBrightness()
    {
        PK_GET(result, apply(grayRamp(), "color-grading:shadows_hue=220,shadows_strength=1,midtones_hue=120,"
                                         "midtones_strength=1,highlights_hue=30,highlights_strength=1,overlap=0"));
        for (const auto &[x, hue] : {std::pair(40, 220), {115, 120}, {200, 30}})
            QCOMPARE_LT(std::abs(hueOf(result.pixel(x, 0)) - hue), 1);
        for (int x = 0; x < 256; ++x) {
            QCOMPARE_LT(std::abs(gray(result.pixel(x, 0)) - x * level), 0.1 * level);
            QCOMPARE_LT(gap(result.pixel(x, 0), grayOf(0.5)), 0.5 + 0.1 * level);
        }
    }

    void gradingKeepsTonesInOrderAtAnyLightness()
    {
        for (int signs = 0; signs < 8; ++signs) {
            const auto end = [&](int bit) { return signs >> bit & 1 ? 1 : -1; };
            PK_GET(result, apply(grayRamp(), "color-grading",
                                 {{"shadows_lightness", end(0)},
                                  {"midtones_lightness", end(1)},
                                  {"highlights_lightness", end(2)}}));
            for (int x = 1; x < 256; ++x)
                QCOMPARE_GE(gray(result.pixel(x, 0)), gray(result.pixel(x - 1, 0)) - 1e-5);
            QCOMPARE(gray(result.pixel(0, 0)) > 0.04, end(0) > 0);
            QCOMPARE(gray(result.pixel(128, 0)) > 0.5, end(1) > 0);
            QCOMPARE(gray(result.pixel(255, 0)) < 0.9, end(2) < 0);
        }
    }

    void eachSliderOfSelectiveColorChangesOneInkOfOneFamily()
    {
        const QStringList families{"reds",     "yellows", "greens", "cyans",   "blues",
                                   "magentas", "whites",  "blacks", "neutrals"};
        const QList<Color> purest{{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 1, 1},  {0, 0, 1},
                                  {1, 0, 1}, grayOf(1), grayOf(0), grayOf(0.5)};
        const QStringList inks{"cyan", "magenta", "yellow", "black"};
        for (int family = 0; family < families.size(); ++family) {
            for (int ink = 0; ink < inks.size(); ++ink) {
                QList<Color> expected = purest;
                // A full ink can only be taken away, and a missing one only added.
                const double amount = expected[family].*channels.at(ink % 3) > 0 ? 0.2 : -0.2;
                for (int index = 0; index < 3; ++index) {
                    double &value = expected[family].*channels.at(index);
                    value = ink == index || ink == 3 ? std::clamp(value - amount, 0., 1.) : value;
                }
                PK_GET(result, apply(swatches(purest), "selective-color:method=absolute",
                                     {{families[family] + '_' + inks[ink], amount}}));
                PK_COMPARE_PICTURES(result, swatches(expected).toImage(Depth::Float), 0.01);
            }
        }
    }

    void relativeSelectiveColorScalesTheInkThatIsThere()
    {
        // This color is 0.4 red, and has 0.6 of magenta ink.
        PK_GET(result, apply(swatches({{0.8, 0.4, 0.3}}), "selective-color:reds_magenta=0.5"));
        QCOMPARE_LT(gap(result.pixel(0, 0), {0.8, 0.4 - 0.4 * 0.6 * 0.5, 0.3}), 1e-4);
    }

    void replacedColorKeepsItsShadingAndItsShine()
    {
        const Color red{0.8, 0.2, 0.2}, blue{0.2, 0.4, 0.6};
        const auto scene = [](const Color &paint) {
            return swatches({paint,
                             opaque(paint * 0.5),
                             opaque(paint * 0.7 + grayOf(0.06)),
                             {0.2, 0.7, 0.2},
                             {0.85, 0.68, 0.55},
                             grayOf(0.4)});
        };
        PK_GET(result, apply(scene(red), "replace-color:from=#cc3333,to=#336699"));
        PK_COMPARE_PICTURES(result, scene(blue).toImage(Depth::Float), 2);
    }

    void grayIsReplacedByItsBrightness()
    {
        const Color red{0.8, 0.2, 0.2};
        PK_GET(result, apply(swatches({grayOf(0.8), grayOf(0.2), red}), "replace-color:from=#cccccc,to=#336699"));
        PK_COMPARE_PICTURES(result, swatches({{0.2, 0.4, 0.6}, grayOf(0.2), red}).toImage(Depth::Float), 1);
    }

    void matchingFindsTheGradeOfAnotherPhoto()
    {
        PK_NEEDS_CORPUS();
        const Picture photo = middleOfPhoto(23), graded = photo.mapped([](const Color &c) {
            const Color bent{std::pow(c.r, 0.7), ease(0, 1, c.g), std::pow(c.b, 1.3)};
            return eachChannel(bent, [&](double v) { return 0.05 + 0.9 * std::lerp(gray(bent), v, 0.6); });
        });
        // The other photo has another size and lies on its side, so that only its colors can tell.
        m_rig.assets["/graded.png"] =
            Picture({120, 240}, [&](int x, int y) { return graded.at(y, 2 * x); }).toImage(Depth::Float);
        PK_GET(matched, apply(photo, "match-color:file=/graded.png"));
        QCOMPARE_GT(psnr(matched, graded, 10), psnr(photo, graded, 10) + 10);

        PK_GET(colored, apply(photo, "match-color:file=/graded.png,tone=0"));
        const Formula grays = perPixel([](const Color &c) { return grayOf(gray(c)); });
        PK_COMPARE_PICTURES(grays(colored).toImage(Depth::Float), grays(photo).toImage(Depth::Float), 0.1);
    }

    void matchingAPictureToItselfChangesNothing()
    {
        const Image picture = testPicture({131, 97}, Depth::Float);
        m_rig.assets["/same.png"] = picture;
        PK_GET(result, apply(picture, "match-color:file=/same.png"));
        PK_COMPARE_PICTURES(result, picture, 1);
    }
};

QTEST_GUILESS_MAIN(TestGrading)
#include "tst_grading.moc"
