// The filters that make a photo look painted, drawn or printed.

#include "drawnpictures.h"

#include <set>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

size_t colorCount(const Image &image)
{
    std::set<std::array<double, 3>> colors;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            colors.insert({image.pixel(x, y).r, image.pixel(x, y).g, image.pixel(x, y).b});
    return colors.size();
}

constexpr QRect inDisc(80, 60, 40, 40), besideDisc(5, 20, 30, 120);

/// The mean of `measure` over the pixels whose depth in the disc is between `from` and `to`.
double meanInRing(double from, double to, const std::function<double(int x, int y)> &measure)
{
    const auto isIn = [&](int x, int y) { return depthInDisc(x, y) > from && depthInDisc(x, y) < to; };
    const QRect all(0, 0, 200, 160);
    return meanIn(all, [&](int x, int y) { return isIn(x, y) ? measure(x, y) : 0; }) / meanIn(all, isIn);
}

double toneInRing(const Image &image, double from, double to)
{
    return meanInRing(from, to, [&](int x, int y) { return gray(image.pixel(x, y)); });
}

} // namespace

class TestArtistic : public QObject
{
    Q_OBJECT

    Rig m_rig;

private Q_SLOTS:
    void paintingFlattensTextureAndKeepsEdges()
    {
        const Image rough = disc(0.1), clean = disc();
        PK_GET(result, m_rig.apply(rough, {"painting:size=5,relief=0"}));
        QCOMPARE_LT(changeIn(result, inDisc, {1, 0}), changeIn(rough, inDisc, {1, 0}) / 10);
        // A blur of the brush's size would be some 40 levels off, this close to the edge.
        const auto error = [&](int x, int y) { return levelsBetween(result.pixel(x, y), clean.pixel(x, y)); };
        QCOMPARE_LT(meanInRing(1.5, 3, error), 8);
        QCOMPARE_LT(meanInRing(-3, -1.5, error), 8);
    }

    void brushMarksFollowTheShapes()
    {
        const Image upright = drawn({200, 160}, [](int x, int) { return grayOf(0.5 + 0.3 * std::sin(x / 15.)); });
        PK_GET(smooth, m_rig.apply(upright, {"painting:size=5,relief=0"}));
        PK_GET(marked, m_rig.apply(upright, {"painting:size=5,relief=1"}));
        const Image marks =
            drawn({200, 160}, [&](int x, int y) { return grayOf(marked.pixel(x, y).r - smooth.pixel(x, y).r); });
        QCOMPARE_GT(changeIn(marks, inDisc, {2, 0}), 3 * changeIn(marks, inDisc, {0, 2}));
    }

    void watercolorIsPalerAndDriesToDarkRims()
    {
        const QString dry = "watercolor:size=3,wetness=0,grain=0,";
        PK_GET(plain, m_rig.apply(disc(), {dry + "edges=0"}));
        PK_GET(rimmed, m_rig.apply(disc(), {dry + "edges=1,margin=8"}));
        const Color wash = plain.pixel(100, 80);
        QCOMPARE_GT(gray(wash), gray(red));
        QCOMPARE_GT(wash.r, wash.g + 0.4);
        QCOMPARE_LT(toneInRing(rimmed, 1, 3), toneInRing(plain, 1, 3) - 0.03);
        QCOMPARE_GT(toneIn(rimmed, {0, 0, 200, 4}), 0.96);
    }

    void pencilDrawsOutlinesAndLeavesWhiteBare()
    {
        PK_GET(lines, m_rig.apply(disc(), {"pencil-sketch:size=1,shading=0,paper=#ffffff"}));
        QCOMPARE_LT(toneInRing(lines, 0, 1.5), 0.5);
        QCOMPARE_GT(toneIn(lines, inDisc), 0.99);
        PK_GET(blank, m_rig.apply(filled(grayOf(1)), {"pencil-sketch:paper=#ffcc99"}));
        PK_COMPARE_PICTURES(blank, filled({1, 0.8, 0.6, 1}), 0.5);
    }

    void pencilHatchesDarkerPartsMoreAndAtTheChosenAngle()
    {
        PK_GET(level, m_rig.apply(disc(), {"pencil-sketch:size=1,lines=0,angle=0"}));
        PK_GET(upright, m_rig.apply(disc(), {"pencil-sketch:size=1,lines=0,angle=90"}));
        QCOMPARE_LT(toneIn(level, inDisc), toneIn(level, besideDisc) - 0.1);
        QCOMPARE_GT(changeIn(level, besideDisc, {0, 2}), 2 * changeIn(level, besideDisc, {2, 0}));
        QCOMPARE_GT(changeIn(upright, besideDisc, {2, 0}), 2 * changeIn(upright, besideDisc, {0, 2}));
    }

    void cartoonInksTheOutlineButNotTheTexture()
    {
        PK_GET(lines, m_rig.apply(disc(0.04), {"cartoon:size=1.5,fill=false"}));
        QCOMPARE_LT(toneInRing(lines, 0.5, 2), 0.05);
        QCOMPARE_GT(toneIn(lines, inDisc), 0.999);
        QCOMPARE_GT(toneIn(lines, besideDisc), 0.999);
    }

    void cartoonTurnsAGradientIntoSteps()
    {
        const Image ramp = drawn({200, 160}, [](int x, int) { return grayOf(x / 199.); });
        PK_GET(result, m_rig.apply(ramp, {"cartoon:lines=0,shades=4"}));
        int steps = 0;
        for (int x = 1; x < 199; ++x) {
            const auto isSteep = [&](int at) { return result.pixel(at + 1, 80).r - result.pixel(at, 80).r > 0.02; };
            steps += isSteep(x) && !isSteep(x - 1);
        }
        QCOMPARE(steps, 4);
    }

    void stainedGlassIsCutAlongOutlines()
    {
        const Image source = disc();
        const QString flat = "stained-glass:size=12,lead=0,glow=0,";
        PK_GET(straight, m_rig.apply(source, {flat + "follow=0"}));
        PK_GET(shaped, m_rig.apply(source, {flat + "follow=1"}));
        QCOMPARE_LT(difference(shaped, source).mean, difference(straight, source).mean / 2);
        // Each piece has one color, and there are 11 × 9 of them.
        PK_GET(pieces, m_rig.apply(ramps({200, 160}), {flat + "follow=0"}));
        QCOMPARE_LE(colorCount(pieces), 99U);
        QCOMPARE_GT(colorCount(pieces), 85U);
    }

    void leadCoversEveryCut()
    {
        const QString flat = "stained-glass:size=12,glow=0,color=#0000ff,";
        PK_GET(bare, m_rig.apply(ramps({200, 160}), {flat + "lead=0"}));
        PK_GET(leaded, m_rig.apply(ramps({200, 160}), {flat + "lead=0.8"}));
        for (int y = 0; y < 160; ++y)
            for (int x = 0; x < 199; ++x)
                QVERIFY(levelsBetween(bare.pixel(x, y), bare.pixel(x + 1, y)) < 0.1 || leaded.pixel(x, y).b > 0.99);
        QCOMPARE_LT(meanOf(leaded, [](const Color &c) { return c.b; }), 0.45);
    }

    void paletteReductionFindsTheColorsThatAPictureWasMadeOf()
    {
        const std::array inks{red, blue, grayOf(0.1), grayOf(0.9), Color{0.9, 0.8, 0.1, 1}};
        // The first ink covers a hundredth of the picture, and the last a third.
        const auto ink = [&](int x, int) { return inks.at((x > 1) + (x > 30) + (x > 70) + (x > 130)); };
        Noise noise;
        const Image rough = drawn({200, 160}, [&](int x, int y) {
            return eachChannel(ink(x, y), [&](double v) { return v + 0.05 * noise(); });
        });
        PK_GET(result, m_rig.apply(rough, {"palette-reduction:colors=5"}));
        PK_COMPARE_PICTURES(result, drawn({200, 160}, ink), 2);
    }

    void ditherKeepsTheTonesWithTheSameColors()
    {
        const Image ramp = drawn({200, 160}, [](int x, int) { return grayOf(x / 199.); });
        PK_GET(result, m_rig.apply(ramp, {"palette-reduction:colors=4,dither=1"}));
        QCOMPARE(colorCount(result), 4U);
        for (int x = 30; x < 170; x += 5)
            QCOMPARE_LT(std::abs(toneIn(result, {x, 0, 5, 160}) - toneIn(ramp, {x, 0, 5, 160})), 0.01);
    }
};

QTEST_GUILESS_MAIN(TestArtistic)
#include "tst_artistic.moc"
