// The filters that grade, print and restore photos. Each is tried on a picture for which the right result is known.

#include "core/request/automatic.h"
#include "formulas.h"
#include "support/photos.h"

#include <QBuffer>
#include <QColor>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

constexpr double level = 1. / 255;

Color grayOf(double value)
{
    return {value, value, value};
}

Color opaque(const Color &color)
{
    return {color.r, color.g, color.b};
}

double hueOf(const Color &color)
{
    return 360 * QColor::fromRgbF(float(color.r), float(color.g), float(color.b)).hsvHueF();
}

/// The greatest difference in any color channel.
double gap(const Color &a, const Color &b)
{
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// From black to white, with a column for each level.
Picture grayRamp()
{
    return {{256, 8}, [](int x, int) { return grayOf(x * level); }};
}

/// A row with a pixel of each color.
Picture swatches(const QList<Color> &colors)
{
    return {{int(colors.size()), 1}, [&](int x, int) { return colors[x]; }};
}

Picture inLinearLight(const Picture &picture, const Formula &change)
{
    return perChannel(toSrgb)(change(perChannel(toLinear)(picture)));
}

/// The peak signal-to-noise ratio in decibels, without a border of 10 pixels.
double psnr(const Picture &a, const Picture &b)
{
    double sum = 0;
    for (int y = 10; y < a.height() - 10; ++y)
        for (int x = 10; x < a.width() - 10; ++x)
            for (const auto channel : channels)
                sum += std::pow(a.at(x, y).*channel - b.at(x, y).*channel, 2);
    return -10 * std::log10(sum / (3 * (a.width() - 20) * (a.height() - 20)));
}

/// The amplitude of the gray's part that is a sine wave of this period along the middle row.
double amplitudeIn(const Picture &picture, double period)
{
    double sum = 0;
    for (int x = 0; x < picture.width(); ++x)
        sum += gray(picture.at(x, picture.height() / 2)) * std::sin(2 * M_PI * x / period);
    return 2 * sum / picture.width();
}

/// The mean of the gray's distance from `tone`, raised to `order`.
double momentOf(const Image &image, double tone, int order)
{
    return meanOf(image, [=](const Color &c) { return std::pow(gray(c) - tone, order); });
}

Picture middleOfPhoto(int number)
{
    const Picture photo = kodakPhoto(number);
    return {{240, 240}, [&](int x, int y) { return photo.at(x + 130, y + 130); }};
}

/// As libjpeg saves it and reads it back.
Picture compressed(const Picture &picture, int quality)
{
    const Image bytes = picture.toImage();
    QBuffer file;
    QImage(bytes.row(0), bytes.width(), bytes.height(), bytes.stride(), QImage::Format_RGB32)
        .save(&file, "JPEG", quality);
    const QImage read = QImage::fromData(file.data());
    return {read.size(), [&](int x, int y) {
                const QColor color = read.pixelColor(x, y);
                return Color{color.redF(), color.greenF(), color.blueF()};
            }};
}

/// Each pixel is the weighted mean of those up to six away.
Picture convolved(const Picture &picture, const std::function<double(int dx, int dy)> &weight)
{
    return {picture.size(), [&](int x, int y) {
                Color sum{0, 0, 0, 0};
                for (int dy = -6; dy <= 6; ++dy)
                    for (int dx = -6; dx <= 6; ++dx)
                        sum = sum + picture.at(x + dx, y + dy) * weight(dx, dy);
                return sum * (1 / sum.a);
            }};
}

/// What a scanner sees of a film that got this much light: an orange base, and three layers of unequal contrast.
Color onFilm(const Color &light)
{
    const auto scanned = [](double exposure, double base, double contrast) {
        return toSrgb(std::exp2(-base - contrast * std::log2(1 + 80 * exposure)));
    };
    return {scanned(light.r, 0.5, 0.55), scanned(light.g, 1.4, 0.6), scanned(light.b, 2.2, 0.66)};
}

/// A gray ramp from `darkest` to white, with a red patch in its lower half, in a black holder.
Picture negative(double darkest)
{
    return {{200, 100}, [=](int x, int y) {
                const double light = std::lerp(darkest, 1., toLinear(std::clamp((x - 30) / 139., 0., 1.)));
                const bool isPatch = y > 60 && std::abs(x - 100) < 20;
                return x < 10 || y < 5 ? grayOf(0.05) : onFilm(isPatch ? Color{0.6, 0.12, 0.12} : grayOf(light));
            }};
}

} // namespace

class TestDarkroom : public QObject
{
    Q_OBJECT

    Rig m_rig;

    const Filter &filter(const QString &id) const { return *m_rig.catalog.filters().value(id); }

    Result<Image> apply(const Picture &source, const QString &step, const QJsonObject &values = {})
    {
        RenderRequest request = m_rig.request(source.toImage(Depth::Float), {step});
        for (const QString &id : values.keys())
            request.recipe.steps[0].values[id] = values[id];
        return m_rig.render(request);
    }

    Result<QJsonObject> pressAuto(const Picture &source, const QString &id)
    {
        PK_TRY(table, m_rig.render(measuringRequest(m_rig.request(source.toImage(Depth::Float), {}), filter(id))));
        return automaticValues(filter(id), table);
    }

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
        QCOMPARE_GT(psnr(matched, graded), psnr(photo, graded) + 10);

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

    void negativePrintsGraysAsGraysFromBlackToWhite()
    {
        PK_GET(print, apply(negative(0), "film-negative"));
        for (int x = 31; x < 170; ++x) {
            QCOMPARE_LT(gap(print.pixel(x, 30), grayOf(gray(print.pixel(x, 30)))), 4 * level);
            QCOMPARE_GE(gray(print.pixel(x, 30)), gray(print.pixel(x - 1, 30)));
        }
        QCOMPARE_LT(gray(print.pixel(25, 30)), 2 * level);
        QCOMPARE_GT(gray(print.pixel(175, 30)), 252 * level);
        QCOMPARE_LT(std::abs(gray(print.pixel(100, 30)) - 0.55), 0.1);
        const Color patch = print.pixel(100, 80);
        QVERIFY(patch.r > patch.g + 0.3 && std::abs(patch.g - patch.b) < 4 * level);
    }

    void negativeWithoutShadowsPrintsRightFromItsPickedBase()
    {
        PK_GET(values, pickedValues(filter("film-negative"), eachChannel(onFilm(grayOf(0)), toLinear)));
        PK_GET(misty, apply(negative(0.1), "film-negative", values));
        PK_GET(clear, apply(negative(0), "film-negative"));
        // The patch got the same light in both.
        QCOMPARE_LT(gap(misty.pixel(100, 80), clear.pixel(100, 80)), 3 * level);
    }

    void autoKeepsOneNegativesPrintForTheWholeRoll()
    {
        PK_GET(values, pressAuto(negative(0), "film-negative"));
        PK_GET(measured, apply(negative(0), "film-negative"));
        PK_GET(fixed, apply(negative(0), "film-negative", values));
        PK_COMPARE_PICTURES(fixed, measured, 2);
        PK_GET(next, apply(swatches({negative(0).at(100, 80)}), "film-negative", values));
        QCOMPARE_LT(gap(next.pixel(0, 0), fixed.pixel(100, 80)), 0.1 * level);
    }

    void duotoneRunsFromInkToPaperAndItsSecondInkChangesNoTone()
    {
        const Color ink{0, 0.2, 0.4}, second{1, 0.4, 0.2}, paper{1, 1, 0.8};
        PK_GET(result,
               apply(grayRamp(), "duotone:dark_ink=#003366,second_ink=#ff6633,paper=#ffffcc,coverage=1,contrast=0"));
        QCOMPARE_LT(gap(result.pixel(0, 0), ink), 0.1 * level);
        QCOMPARE_LT(gap(result.pixel(255, 0), paper), 0.1 * level);
        QCOMPARE_LT(gap(result.pixel(125, 0), second), 0.1);
        for (int x = 0; x < 256; ++x)
            QCOMPARE_LT(std::abs(gray(result.pixel(x, 0)) - std::lerp(gray(ink), gray(paper), x * level)), 0.1 * level);
    }

    void halationIsRedAndOnlyOnTheDarkSideOfABrightEdge()
    {
        const Picture bars({300, 200}, [](int x, int) { return grayOf(x < 100 ? 0.9 : x < 200 ? 0.1 : 0.5); });
        PK_GET(result, apply(bars, "halation:size=3"));
        const Color close = result.pixel(101, 100), further = result.pixel(108, 100);
        QVERIFY(close.r > further.r && further.r > 0.15 && close.r > close.g + 0.1);
        QVERIFY(hueOf(close) > hueOf(further) && hueOf(close) < 30);
        for (const int x : {20, 98, 150, 198, 202})
            QCOMPARE_LT(gap(result.pixel(x, 100), bars.at(x, 100)), 0.5 * level);
    }

    void softGlowScattersLightAndBurnsNothingOut()
    {
        const Picture picture = testPicture({131, 100}, Depth::Float);
        const Picture misty = inLinearLight(picture, [](const Picture &light) {
            const Picture near = light.gaussian(1.5), far = light.gaussian(6);
            return Picture(light.size(), [&](int x, int y) {
                return light.at(x, y) * 0.45 + (near.at(x, y) + far.at(x, y)) * 0.275;
            });
        });
        PK_GET(mist, apply(picture, "soft-glow:amount=1,size=6,brightness=0,richness=0"));
        PK_COMPARE_PICTURES(mist, misty.toImage(Depth::Float), 1);

        PK_GET(rich, apply(grayRamp(), "soft-glow:amount=1,size=6,brightness=1,richness=1"));
        QVERIFY(rich.pixel(30, 4).r < 25 * level && rich.pixel(180, 4).r > 200 * level && rich.pixel(245, 4).r < 1);

        const auto window = [](double value) {
            return Picture({100, 100}, [=](int x, int) { return grayOf(x < 50 ? value : 0.1); });
        };
        PK_GET(white, apply(window(1), "soft-glow:size=6"));
        PK_GET(blinding, apply(window(5), "soft-glow:size=6"));
        QCOMPARE_LT(gap(blinding.pixel(53, 50), white.pixel(53, 50)), 0.1 * level);
        QCOMPARE_GT(blinding.pixel(20, 50).r, 3);
    }

    void grainKeepsTheToneAndIsSkewedAsFilmIs()
    {
        for (const double tone : {0.15, 0.5, 0.85}) {
            PK_GET(result, apply(filled(grayOf(tone), {300, 300}), "film-grain:amount=0.5,size=3"));
            const double deviation = std::sqrt(momentOf(result, tone, 2));
            const double skew = momentOf(result, tone, 3) / std::pow(deviation, 3);
            QCOMPARE_LT(std::abs(momentOf(result, tone, 1)), 0.5 * level);
            QCOMPARE_GT(deviation, 5 * level);
            QVERIFY(tone < 0.5 ? skew > 0.4 : tone > 0.5 ? skew < -0.4 : std::abs(skew) < 0.15);
        }
    }

    void grainIsAsStrongInAPreviewAsInTheExport()
    {
        RenderRequest request = m_rig.request(filled(grayOf(0.5), {400, 400}), {"film-grain:size=3"});
        PK_GET(exported, m_rig.render(request));
        request.scale = 0.25;
        PK_GET(preview, m_rig.render(request));
        const Image shrunk = Picture(exported).averagedTo(preview.size()).toImage(Depth::Float);
        QCOMPARE_LT(std::abs(std::sqrt(momentOf(preview, 0.5, 2) / momentOf(shrunk, 0.5, 2)) - 1), 0.25);
    }

    void skinLosesItsBlotchesAndKeepsItsPores_data()
    {
        QTest::addColumn<QColor>("color");
        QTest::addColumn<bool>("isSkin");
        QTest::newRow("light skin") << QColor(228, 184, 160) << true;
        QTest::newRow("dark skin") << QColor(96, 60, 42) << true;
        QTest::newRow("red cloth") << QColor(190, 30, 40) << false;
        QTest::newRow("sky") << QColor(110, 150, 210) << false;
    }

    void skinLosesItsBlotchesAndKeepsItsPores()
    {
        QFETCH(QColor, color);
        QFETCH(bool, isSkin);
        const Picture patch({400, 400}, [&](int x, int) {
            const double shade = 1 + 0.015 * std::sin(2 * M_PI * x / 4) + 0.03 * std::sin(2 * M_PI * x / 25);
            return opaque(Color{color.redF(), color.greenF(), color.blueF()} * shade);
        });
        PK_GET(result, apply(patch, "skin-smoothing:amount=1,size=4,pores=1"));
        QCOMPARE_GT(amplitudeIn(result, 4) / amplitudeIn(patch, 4), 0.95);
        const double blotches = amplitudeIn(result, 25) / amplitudeIn(patch, 25);
        QVERIFY2(isSkin ? blotches < 0.35 : blotches > 0.99, qPrintable(QString::number(blotches)));
    }

    void skinKeepsItsShadingBesideAnEye()
    {
        const Picture face({400, 400}, [](int x, int y) {
            const bool isEye = std::hypot(x - 200, y - 200) < 30;
            return isEye ? grayOf(0.1) : opaque(Color{0.9, 0.72, 0.62} * (0.6 + x / 1000.));
        });
        PK_GET(result, apply(face, "skin-smoothing:amount=1,size=4,pores=1"));
        PK_COMPARE_PICTURES(result, face.toImage(Depth::Float), 2);
    }

    void eachBandOfTheEqualizerActsMostOnItsOwnSize()
    {
        const QStringList bands{"finest", "fine", "medium", "coarse", "coarsest"};
        const QList<double> periods{3, 10, 30, 90, 270};
        const Picture waves({1620, 4}, [&](int x, int) {
            double value = 0.5;
            for (const double period : periods)
                value += 0.005 * std::sin(2 * M_PI * x / period);
            return grayOf(value);
        });
        for (int band = 0; band < bands.size(); ++band) {
            PK_GET(result, apply(waves, "detail-equalizer:fine=0,medium=0,coarse=0", {{bands[band], 1}}));
            for (int size = 0; size < periods.size(); ++size) {
                const double gain = amplitudeIn(result, periods[size]) / 0.005;
                QVERIFY2(size == band ? gain > 2 : gain > 0.95 && gain < 1.45,
                         qPrintable(
                             QString("%1 gives period %2 the gain %3").arg(bands[band]).arg(periods[size]).arg(gain)));
            }
        }
    }

    void equalizerGivesAStrongEdgeOnlyAFaintHalo()
    {
        const Picture edge({400, 4}, [](int x, int) { return grayOf(x < 200 ? 0.15 : 0.85); });
        PK_GET(result, apply(edge, "detail-equalizer:fine=0,medium=1,coarse=0"));
        // The edge has 178 levels of contrast, and the band is three times as strong.
        PK_COMPARE_PICTURES(result, edge.toImage(Depth::Float), 10);
    }

    void defringeTakesThePurpleOffABranchButNotOffAFlower()
    {
        const Color bark{0.25, 0.2, 0.12}, purple{0.45, 0.2, 0.6};
        const Picture scene({160, 16}, [&](int x, int) {
            const int fromBranch = std::abs(x - 30);
            return x >= 90 || (fromBranch >= 8 && fromBranch < 11) ? purple : fromBranch < 8 ? bark : grayOf(1);
        });
        PK_GET(result, apply(scene, "defringe"));
        const Color fringe = result.pixel(39, 8);
        QCOMPARE_LT(gap(fringe, eachChannel(bark, [&](double v) { return v + gray(purple) - gray(bark); })), 5 * level);
        for (const int x : {30, 60, 90, 93, 140})
            QCOMPARE_LT(gap(result.pixel(x, 8), scene.at(x, 8)), 10 * level);
    }

    void jpegComesCloserToItsOriginalAtTheQualityThatAutoFinds()
    {
        PK_NEEDS_CORPUS();
        const Picture photo = middleOfPhoto(23);
        for (const int quality : {10, 35, 75}) {
            const Picture jpeg = compressed(photo, quality);
            PK_GET(values, pressAuto(jpeg, "jpeg-cleanup"));
            QCOMPARE_LE(std::abs(values["quality"].toInt() - quality), 2);
            PK_GET(result, apply(jpeg, "jpeg-cleanup", values));
            QCOMPARE_GT(psnr(result, photo), psnr(jpeg, photo) + 0.6);
        }
        PK_GET(values, pressAuto(photo, "jpeg-cleanup"));
        QCOMPARE_GE(values["quality"].toInt(), 90);
    }

    void jpegCleanupSmoothsBlocksAndKeepsAnEdge()
    {
        const Picture blocks({96, 32}, [](int x, int) { return grayOf((x < 64 ? 60 + 4 * (x / 8) : 220) * level); });
        PK_GET(result, apply(blocks, "jpeg-cleanup:quality=15"));
        for (int x = 1; x < 56; ++x)
            QCOMPARE_LT(gap(result.pixel(x, 16), result.pixel(x - 1, 16)), 1.5 * level);
        QCOMPARE_GT(gap(result.pixel(63, 16), result.pixel(64, 16)), 115 * level);
    }

    void deconvolutionUndoesEachKindOfBlur()
    {
        PK_NEEDS_CORPUS();
        const Picture photo = middleOfPhoto(5);
        const std::map<QString, std::function<double(int, int)>> blurs{
            {"blur=soft,radius=2", [](int dx, int dy) { return std::exp(-(dx * dx + dy * dy) / 2.); }},
            {"blur=focus,radius=3", [](int dx, int dy) { return std::hypot(dx, dy) <= 3; }},
            {"blur=motion,radius=5,angle=45", [](int dx, int dy) { return dx == dy && std::abs(dx) <= 3; }}};
        for (const auto &blur : blurs) {
            const Picture shot =
                inLinearLight(photo, [&](const Picture &light) { return convolved(light, blur.second); }).toImage();
            PK_GET(result, apply(shot, "deconvolution:" + blur.first));
            const double gain = psnr(result, photo) - psnr(shot, photo);
            QVERIFY2(gain > 2.5, qPrintable(blur.first + " gains " + QString::number(gain)));
        }
    }
};

QTEST_GUILESS_MAIN(TestDarkroom)
#include "tst_darkroom.moc"
