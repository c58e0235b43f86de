// The filters that fold, tile, frame or light a picture.

#include "drawnpictures.h"

#include <complex>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

class TestPatterns : public QObject
{
    Q_OBJECT

    Rig m_rig;

private Q_SLOTS:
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
                    QCOMPARE_LT(levelsBetween(result.pixel(x, y), result.pixel(x + 1, y)), 2.6);
        }
    }

    void littlePlanetIsTheStereographicProjection()
    {
        PK_GET(result, m_rig.apply(ramps({200, 100}), {"little-planet:size=50,height=1,join=direct"}));
        QCOMPARE(result.size(), QSize(100, 100));
        for (const QPoint at : {QPoint(50, 10), {80, 30}, {15, 70}, {60, 55}, {99, 99}}) {
            const std::complex<double> fromTop(49.5 - at.y(), at.x() - 49.5);
            const double longitude = std::arg(fromTop), fromNadir = 2 * std::atan(std::abs(fromTop) / 25);
            QCOMPARE_LT(
                levelsBetween(result.pixel(at.x(), at.y()), {0.5 + longitude / (2 * M_PI), 1 - fromNadir / M_PI, 0, 1}),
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
        QCOMPARE_LT(
            meanIn({25, 19, 71, 52}, [&](int x, int y) { return levelsBetween(tile.pixel(x, y), source.pixel(x, y)); }),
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
};

QTEST_GUILESS_MAIN(TestPatterns)
#include "tst_patterns.moc"
