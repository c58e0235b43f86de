// The filters that print negatives, and imitate film.

#include "darkroomrig.h"

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

/// The mean of the gray's distance from `tone`, raised to `order`.
double momentOf(const Image &image, double tone, int order)
{
    return meanOf(image, [=](const Color &c) { return std::pow(gray(c) - tone, order); });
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

class TestFilm : public DarkroomRig
{
    Q_OBJECT

private Q_SLOTS:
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
};

QTEST_GUILESS_MAIN(TestFilm)
#include "tst_film.moc"
