// The painterly filters, the patterns, and the filters that resize or clean up a picture by its content. Most have no
// short formula, so each is tried on a picture that is made to show what a user relies on.

#include "formulas.h"

#include <complex>
#include <random>
#include <set>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

constexpr Color red{0.8, 0.2, 0.15, 1}, blue{0.3, 0.6, 0.9, 1};

Color grayOf(double tone)
{
    return {tone, tone, tone, 1};
}

Color mixed(const Color &from, const Color &to, double share)
{
    return from * (1 - share) + to * share;
}

/// The greatest difference of a channel, in 8-bit levels.
double gap(const Color &a, const Color &b)
{
    return 255 * std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

Image drawn(QSize size, const std::function<Color(int x, int y)> &make)
{
    return Picture(size, make).toImage(Depth::Float);
}

/// The share of a pixel that a shape covers, from how far the pixel's center lies inside it.
double coverage(double depth)
{
    return std::clamp(depth + 0.5, 0., 1.);
}

/// Even noise from -1 to 1.
class Noise
{
public:
    double operator()() { return double(m_random() % 2001) / 1000 - 1; }

private:
    std::minstd_rand m_random;
};

/// The mean of `measure` over the places in `area`.
double meanIn(const QRect &area, const std::function<double(int x, int y)> &measure)
{
    double sum = 0;
    for (int y = area.top(); y <= area.bottom(); ++y)
        for (int x = area.left(); x <= area.right(); ++x)
            sum += measure(x, y);
    return sum / area.width() / area.height();
}

double toneIn(const Image &image, const QRect &area)
{
    return meanIn(area, [&](int x, int y) { return gray(image.pixel(x, y)); });
}

/// How much the pixels in `area` differ from those at the offset `to`, in levels.
double changeIn(const Image &image, const QRect &area, QPoint to)
{
    return meanIn(area, [&](int x, int y) { return gap(image.pixel(x, y), image.pixel(x + to.x(), y + to.y())); });
}

size_t colorCount(const Image &image)
{
    std::set<std::array<double, 3>> colors;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width(); ++x)
            colors.insert({image.pixel(x, y).r, image.pixel(x, y).g, image.pixel(x, y).b});
    return colors.size();
}

// A red disc on blue, in the middle of a picture of 200 × 160.

constexpr QRect inDisc(80, 60, 40, 40), besideDisc(5, 20, 30, 120);

double depthInDisc(int x, int y)
{
    return 50 - std::hypot(x + 0.5 - 100, y + 0.5 - 80);
}

Image disc(double roughness = 0)
{
    Noise noise;
    return drawn({200, 160}, [&](int x, int y) {
        return eachChannel(mixed(blue, red, coverage(depthInDisc(x, y))),
                           [&](double v) { return v + roughness * noise(); });
    });
}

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

/// Red and green tell the place of each pixel, as fractions.
Image ramps(QSize size)
{
    return drawn(size, [&](int x, int y) { return Color{(x + 0.5) / size.width(), (y + 0.5) / size.height(), 0, 1}; });
}

} // namespace

class TestArtistic : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void paintingFlattensTextureAndKeepsEdges()
    {
        const Image rough = disc(0.1), clean = disc();
        PK_GET(result, m_rig.apply(rough, {"painting:size=5,relief=0"}));
        QCOMPARE_LT(changeIn(result, inDisc, {1, 0}), changeIn(rough, inDisc, {1, 0}) / 10);
        // A blur of the brush's size would be some 40 levels off, this close to the edge.
        const auto error = [&](int x, int y) { return gap(result.pixel(x, y), clean.pixel(x, y)); };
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
                QVERIFY(gap(bare.pixel(x, y), bare.pixel(x + 1, y)) < 0.1 || leaded.pixel(x, y).b > 0.99);
        QCOMPARE_LT(meanOf(leaded, [](const Color &c) { return c.b; }), 0.45);
    }

    void kaleidoscopeFoldsEachDirectionIntoOneWedge()
    {
        PK_GET(result, m_rig.apply(ramps({100, 100}), {"kaleidoscope:petals=5,angle=40,zoom=2,source=[0.4,0.45]"}));
        const Image expected = drawn({100, 100}, [](int x, int y) {
            const std::complex<double> fromTop(49.5 - y, x - 49.5);
            const double folded = std::abs(std::remainder(std::arg(fromTop), 2 * M_PI / 5));
            const std::complex<double> way = std::polar(std::abs(fromTop) / 2, (40 - 18) * M_PI / 180 + folded);
            return Color{0.4 + way.real() / 100, 0.45 + way.imag() / 100, 0, 1};
        });
        PK_COMPARE_PICTURES(result, expected, 0.5);
    }

    void kaleidoscopeWallpapersRepeatWithoutSeams()
    {
        for (const QString pattern : {"hexagons", "squares"}) {
            PK_GET(result, m_rig.apply(ramps({100, 100}), {"kaleidoscope:size=40,pattern=" + pattern}));
            QCOMPARE_LT(changeIn(result, {0, 0, 100, 60}, {0, 40}), 0.01);
            // No two neighbors come from further apart than one pixel, which is 2.55 levels.
            for (int y = 0; y < 99; ++y)
                for (int x = 0; x < 99; ++x)
                    QCOMPARE_LT(gap(result.pixel(x, y), result.pixel(x + 1, y)), 2.6);
        }
    }

    void littlePlanetIsTheStereographicProjection()
    {
        PK_GET(result, m_rig.apply(ramps({200, 100}), {"little-planet:size=50,height=1,join=direct"}));
        QCOMPARE(result.size(), QSize(100, 100));
        for (const QPoint at : {QPoint(50, 10), {80, 30}, {15, 70}, {60, 55}, {99, 99}}) {
            const std::complex<double> fromTop(49.5 - at.y(), at.x() - 49.5);
            const double longitude = std::arg(fromTop), fromNadir = 2 * std::atan(std::abs(fromTop) / 25);
            QCOMPARE_LT(gap(result.pixel(at.x(), at.y()), {0.5 + longitude / (2 * M_PI), 1 - fromNadir / M_PI, 0, 1}),
                        0.5);
        }
    }

    void littlePlanetHidesTheSeamOfAnOrdinaryPhoto()
    {
        for (const QString join : {"blend", "mirror"}) {
            PK_GET(result, m_rig.apply(ramps({200, 100}), {"little-planet:size=51,horizon=70,join=" + join}));
            QCOMPARE_LT(changeIn(result, {49, 70, 1, 30}, {1, 0}), 3);
            QCOMPARE_LT(std::abs(result.pixel(75, 50).g - 0.7), 0.005);
        }
    }

    void seamlessTileHasMatchingEdgesAndKeepsItsMiddle()
    {
        const Image source = ramps({121, 90});
        PK_GET(tile, m_rig.apply(source, {"seamless-tile:even=0"}));
        // Across the edges, it changes only as much as between any two neighbors.
        QCOMPARE_LT(changeIn(tile, {0, 0, 1, 90}, {120, 0}), 4);
        QCOMPARE_LT(changeIn(tile, {0, 0, 121, 1}, {0, 89}), 4);
        QCOMPARE_LT(meanIn({25, 19, 71, 52}, [&](int x, int y) { return gap(tile.pixel(x, y), source.pixel(x, y)); }),
                    0.01);
    }

    void seamlessTileEvensOutTheLight()
    {
        const Image lit = drawn({120, 90}, [](int x, int) { return grayOf(0.3 + x / 300.); });
        PK_GET(tile, m_rig.apply(lit, {"seamless-tile:even=1"}));
        PK_COMPARE_PICTURES(tile, filled(grayOf(0.5), {120, 90}), 3);
    }

    void lightRaysRunAwayFromTheLight()
    {
        // A bright window lies to the right of the light, so its rays go further right and nowhere else.
        const Image source =
            drawn({200, 160}, [](int x, int y) { return grayOf(QRect(70, 70, 20, 20).contains(x, y) ? 1 : 0.1); });
        PK_GET(result, m_rig.apply(source, {"light-rays:center=[0.2,0.5],streaks=0"}));
        QCOMPARE_GT(toneIn(result, {100, 75, 10, 10}), toneIn(result, {180, 75, 10, 10}) + 0.05);
        QCOMPARE_GT(toneIn(result, {180, 75, 10, 10}), 0.12);
        for (const QRect dark : {QRect(0, 0, 65, 160), QRect(0, 0, 200, 15)})
            QCOMPARE_LT(std::abs(toneIn(result, dark) - 0.1), 0.002);
    }

    void outlineIsEquallyWideAllAround()
    {
        const auto discOn = [](double radius, const Color &color, int x, int y) {
            return color * coverage(radius - std::hypot(x + 0.5 - 30, y + 0.5 - 30));
        };
        const Picture cutout({60, 60}, [&](int x, int y) { return discOn(25, red, x, y); });
        const Picture expected({84, 84}, [&](int x, int y) {
            const Color top = discOn(25, red, x - 12, y - 12);
            return top + discOn(37, {0, 0, 1, 1}, x - 12, y - 12) * (1 - top.a);
        });
        PK_GET(result, m_rig.apply(cutout.straight().toImage(Depth::Float), {"outline:width=12,color=#0000ff"}));
        // The rim is nowhere off by more than a quarter of a pixel.
        PK_COMPARE_PICTURES(result, expected.straight().toImage(Depth::Float), 64);
    }

    void roundedCornersAreQuarterCircles()
    {
        const Image source = testPicture({90, 60}, Depth::Float, Alpha::Varied);
        PK_GET(result, m_rig.apply(source, {"rounded-corners:radius=30"}));
        const Image expected = drawn({90, 60}, [&](int x, int y) {
            const double dx = std::abs(x + 0.5 - 45) - 27, dy = std::abs(y + 0.5 - 30) - 12;
            Color color = source.pixel(x, y);
            color.a *= dx > 0 && dy > 0 ? coverage(18 - std::hypot(dx, dy)) : 1;
            return color;
        });
        PK_COMPARE_PICTURES(result, expected, 0.5);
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

    void documentScanRemovesShadowsAndKeepsInk()
    {
        const QRect logo(140, 20, 36, 36);
        const auto isInk = [](int x, int y) { return y > 70 && y % 12 < 2 && x % 9 < 6; };
        const Image photo = drawn({200, 160}, [&](int x, int y) {
            const Color page = logo.contains(x, y) ? red : grayOf(isInk(x, y) ? 0.2 : 1);
            const double light = (0.7 + x / 1000.) * (1 - 0.4 * ease(30, 60, x) * ease(110, 80, x));
            return Color{page.r * light, page.g * light * 0.93, page.b * light * 0.8, 1};
        });
        PK_GET(result, m_rig.apply(photo, {"document-scan"}));
        for (int y = 66; y < 160; ++y)
            for (int x = 0; x < 200; ++x)
                QCOMPARE_LT(gap(result.pixel(x, y), grayOf(isInk(x, y) ? 0 : 1)), 15);
        const Color kept = result.pixel(158, 38);
        QCOMPARE_GT(kept.r, kept.g + 0.6);
        PK_GET(plain, m_rig.apply(photo, {"document-scan:mode=black-and-white"}));
        QCOMPARE_LT(gap(plain.pixel(158, 38), grayOf(0)), 1);
    }

    void enlargeComesCloserToTheTruthThanResize()
    {
        const Image truth = disc(), small = Picture(truth).averagedTo({50, 40}).toImage(Depth::Float);
        PK_GET(enlarged, m_rig.apply(small, {"enlarge:factor=4"}));
        PK_GET(resized, m_rig.apply(small, {"resize:width=200"}));
        QCOMPARE_LT(difference(enlarged, truth).mean, 0.8 * difference(resized, truth).mean);
    }

    void contentAwareResizeKeepsTheSubjectRound_data()
    {
        QTest::addColumn<QString>("values");
        QTest::addColumn<QSize>("size");
        QTest::newRow("narrower") << "width=60" << QSize(180, 200);
        QTest::newRow("wider") << "width=150" << QSize(450, 200);
        QTest::newRow("lower and wider") << "width=120,height=70" << QSize(360, 140);
    }

    void contentAwareResizeKeepsTheSubjectRound()
    {
        QFETCH(QString, values);
        QFETCH(QSize, size);
        Noise noise;
        const Image sea = drawn({300, 200}, [&](int x, int y) {
            const Color water = eachChannel(blue, [&](double v) { return v + 0.1 * noise(); });
            return mixed(water, red, coverage(25 - std::hypot(x - 100, y - 90)));
        });
        PK_GET(result, m_rig.apply(sea, {"content-aware-resize:" + values}));
        QCOMPARE(result.size(), size);
        QRect subject;
        for (int y = 0; y < result.height(); ++y)
            for (int x = 0; x < result.width(); ++x)
                subject |= result.pixel(x, y).r > 0.55 ? QRect(x, y, 1, 1) : QRect();
        QCOMPARE_LE(std::abs(subject.width() - 50), 3);
        QCOMPARE_LE(std::abs(subject.height() - 50), 3);
    }

    void contentAwareResizeKeepsAProtectedAreaAndLosesNothing()
    {
        PK_GET(result,
               m_rig.apply(ramps({300, 200}), {"content-aware-resize:width=50,protect=true,area=[0.7,0,0.2,1]"}));
        const auto columnsUpTo = [&](double source) {
            return 150 * meanIn({0, 100, 150, 1}, [&](int x, int y) { return result.pixel(x, y).r < source; });
        };
        QCOMPARE_LE(std::abs(columnsUpTo(0.9) - columnsUpTo(0.7) - 60), 1.5);
        QCOMPARE_LT(result.pixel(0, 100).r, 0.02);
        QCOMPARE_GT(result.pixel(149, 100).r, 0.98);
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestArtistic)
#include "tst_artistic.moc"
