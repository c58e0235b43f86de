// The effects and distortions. Those that scripts count on are in tst_basics.

#include "authoring/trials.h"
#include "formulas.h"

#include <QtMath>

#include <complex>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

Picture bloomed(const Picture &light)
{
    const Picture lights = light.mapped([](const Color &c) {
        return c * (c.a * ease(toLinear(0.5), 1, std::max({c.r, c.g, c.b})));
    });
    const Picture core = lights.gaussian(1.5), halo = lights.gaussian(6);
    return {light.size(), [&](int x, int y) {
                const Color glow = (core.at(x, y) * 0.4 + halo.at(x, y) * 0.6) * 1.5;
                Color c = light.at(x, y);
                for (const auto channel : channels)
                    c.*channel = 1 - (1 - c.*channel) * std::exp(-(glow.*channel));
                return c;
            }};
}

/// A half-dense blue shadow of sigma 2, four to the left and seven down, on a canvas with `room` more.
Formula shadowed(const QMargins &room)
{
    return [=](const Picture &in) {
        const Picture source = in.premultiplied();
        const auto placed = [&](int dx, int dy) {
            return Picture(in.size().grownBy(room), [&](int x, int y) {
                return source.at(x - room.left() - dx, y - room.top() - dy, Edge::Transparent);
            });
        };
        const Picture top = placed(0, 0), shadow = placed(-4, 7).gaussian(2);
        const Picture both(top.size(), [&](int x, int y) {
            return top.at(x, y) + Color{0, 0, 1, 1} * (128 / 255. * shadow.at(x, y).a * (1 - top.at(x, y).a));
        });
        return both.straight();
    };
}

/// Sobel's operator on the picture blurred by 1.5, scaled so that an edge from black to white gives about 2.
Picture outlined(const Picture &in)
{
    const Picture soft = blurred(in, 1.5);
    const double gain = 2 * std::hypot(1.5 * std::sqrt(2 * M_PI), 2);
    return {in.size(), [&](int x, int y) {
                Color line = in.at(x, y);
                for (const auto channel : channels) {
                    const auto at = [&](int dx, int dy) {
                        const Color own = soft.at(x, y), other = soft.at(x + dx, y + dy);
                        return std::lerp(own.*channel, other.*channel, other.a >= own.a ? 1 : other.a / own.a);
                    };
                    const double across = at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
                    const double down = at(-1, 1) + 2 * at(0, 1) + at(1, 1) - at(-1, -1) - 2 * at(0, -1) - at(1, -1);
                    line.*channel = std::min(gain * std::hypot(across, down) / 8, 1.);
                }
                return line;
            }};
}

Picture sketched(const Picture &in)
{
    const Formula grays = perPixel([](const Color &c) { return eachChannel(c, [&](double) { return gray(c); }); });
    return perChannel([](double v) { return 1 - v; })(outlined(grays(in)));
}

Picture painted(const Picture &in)
{
    const Picture means = blurred(in, 7. / 3),
                  squares = blurred(perChannel([](double v) { return v * v; })(in), 7. / 3);
    return {in.size(), [&](int x, int y) {
                Color sum{0, 0, 0, 0};
                double total = 1e-30;
                for (const QPoint to : {QPoint(4, 0), {3, 3}, {0, 4}, {-3, 3}, {-4, 0}, {-3, -3}, {0, -4}, {3, -3}}) {
                    const Color mean = means.at(x + to.x(), y + to.y()), square = squares.at(x + to.x(), y + to.y());
                    double variance = 0;
                    for (const auto channel : channels)
                        variance += square.*channel - mean.*channel * mean.*channel;
                    const double weight = mean.a * std::pow(variance + 2e-4, -4);
                    sum = sum + mean * weight, total += weight;
                }
                return Color{sum.r / total, sum.g / total, sum.b / total, in.at(x, y).a};
            }};
}

/// By its recursive definition.
int bayer(int x, int y, int side)
{
    constexpr std::array quadrants{0, 2, 3, 1};
    const int half = side / 2;
    return side == 1 ? 0 : 4 * bayer(x % half, y % half, half) + quadrants[y / half * 2 + x / half];
}

/// Otsu's method, as the least variance within the two classes.
Picture parted(const Picture &in)
{
    std::array<double, 255> spreads{};
    for (int level = 0; level < 255; ++level) {
        std::array<double, 2> count{}, sum{}, squares{};
        for (int i = 0; i < in.width() * in.height(); ++i) {
            const Color c = in.at(i % in.width(), i / in.width());
            if (const double value = std::round(gray(c) * 255); c.a > 0)
                count[value > level] += 1, sum[value > level] += value, squares[value > level] += value * value;
        }
        for (size_t side = 0; side < 2; ++side)
            spreads[level] += squares[side] - sum[side] * sum[side] / std::max(count[side], 1.);
    }
    const double level = (double(std::ranges::min_element(spreads) - spreads.begin()) + 0.5) / 255;
    return in.mapped([&](const Color &c) { return eachChannel(c, [&](double) { return gray(c) > level + 1e-6; }); });
}

const QString shadow = "drop-shadow:distance=8,angle=120,sigma=2,color=#0000ff80";

const Formulas formulas{
    {shadow, shadowed({10, 0, 2, 13})},
    {shadow + ",grow=false", shadowed({})},
    {"edge-detect:strength=2,sigma=1.5,monochrome=false", outlined},
    {"edge-detect:strength=2,sigma=1.5,invert=true", sketched},
    {"oil-paint:radius=7", painted},
    {"posterize:levels=4", perChannel([](double v) { return std::round(3 * v) / 3; })},
    {"threshold:automatic=true", parted},
};

/// Takes a place in the result to the one that it shows, as x + iy, in a picture of 200 × 150.
using Place = std::complex<double>;
using Warp = std::function<Place(Place)>;

constexpr Place center(80, 90);

Warp bulging(double magnification)
{
    return [=](Place at) {
        const double inside = std::max(1 - std::norm((at - center) / 60.), 0.);
        return center + (at - center) * std::lerp(1., 1 / magnification, inside * inside);
    };
}

Place waving(Place at)
{
    const Place way = std::polar(1., M_PI / 6);
    return at - way * Place(0, 5 * std::sin(2 * M_PI * (at / way).real() / 70 - M_PI / 4));
}

/// Clockwise from below, with the bottom of the picture at the center.
Place planet(Place at)
{
    const double turns = std::arg((at - center) / Place(0, 1)) / (2 * M_PI);
    return {200 * (turns - std::floor(turns)), 150 * (1 - std::abs(at - center) / 90)};
}

/// Counterclockwise from the right, with the center at the top.
Place unrolled(Place at)
{
    return center + std::polar(60 * at.imag() / 150, -2 * M_PI * at.real() / 200);
}

const std::map<QString, Warp> warps{
    {"bulge:amount=1,radius=0.4,center=[0.4,0.6]", bulging(3)},
    {"bulge:amount=-1,radius=0.4,center=[0.4,0.6]", bulging(0.5)},
    {"wave:amplitude=5,wavelength=70,angle=30,phase=45", waving},
    {"polar:radius=0.6,center=[0.4,0.6]", planet},
    {"polar:direction=unroll,middle=top,angle=0,radius=0.4,center=[0.4,0.6]", unrolled},
};

double red(const Color &color)
{
    return color.r;
}

double deviation(const Image &image)
{
    const double mean = meanOf(image, red);
    return std::sqrt(meanOf(image, [&](const Color &c) { return std::pow(c.r - mean, 2); }));
}

/// How far a picture is from itself, moved by `way`.
Difference fromItself(const Picture &in, QPoint way)
{
    const auto from = [&](QPoint corner) {
        return Picture(in.size() - QSize(way.x(), way.y()),
                       [&](int x, int y) { return in.at(x + corner.x(), y + corner.y()); })
            .toImage(Depth::Float);
    };
    return difference(from({}), from(way));
}

} // namespace

class TestEffects : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void moreShapesComeCloserToThePhoto()
    {
        const Image photo = trialPicture({240, 160}, false, 2, {}, Depth::Bits8);
        for (const QString form : {"triangle", "ellipse", "rectangle"}) {
            std::vector<double> distances;
            for (const int count : {1, 4, 16, 64}) {
                PK_GET(painting, m_rig.apply(photo, {QString("shapes:form=%1,count=%2").arg(form).arg(count)}));
                distances.push_back(difference(painting, photo).mean);
            }
            QVERIFY2(std::ranges::is_sorted(distances, std::greater()) && distances.back() < distances.front() / 3,
                     qPrintable(form));
        }
    }

    void shapesShowProgressAndCanBeCanceled()
    {
        std::stop_source stop;
        const auto result = m_rig.renderer.render(m_rig.request(testPicture({160, 160}), {"shapes:count=5000"}),
                                                  stop.get_token(), [&, last = 0., rises = 0](double done) mutable {
                                                      if (done > std::exchange(last, done) && ++rises == 8)
                                                          stop.request_stop();
                                                  });
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::Canceled);
    }

    void matchesItsFormula_data() { addFormulaRows(formulas); }
    void matchesItsFormula() { checkFormulaRow(m_rig, formulas); }

    /// In linear light, since that is where its blurs are within a level of exact ones.
    void bloomMatchesItsFormula()
    {
        const Formula light = perChannel(toLinear);
        const Image source = testPicture({131, 97}, Depth::Float, Alpha::Varied);
        PK_GET(result, m_rig.apply(source, {"bloom:amount=1.5,sigma=6,threshold=0.5"}));
        PK_COMPARE_PICTURES(light(result).toImage(Depth::Float), bloomed(light(source)).toImage(Depth::Float), 1);
    }

    void otsuFindsTheInkOnADarkPage()
    {
        const Picture page({64, 64}, [](int x, int) { return x < 8 ? Color{0.1, 0.1, 0.1} : Color{0.3, 0.3, 0.3}; });
        PK_GET(result, m_rig.apply(page.toImage(), {"threshold:automatic=true"}));
        QCOMPARE(result.pixel(7, 0), (Color{0, 0, 0}));
        QCOMPARE(result.pixel(8, 0), (Color{1, 1, 1}));
    }

    void ditherFollowsBayersMatrix()
    {
        const Picture source({130, 32}, [](int x, int y) { return Color{(x + 0.3) / 131, (y + 0.3) / 33, 1}; });
        const Picture expected(source.size(), [&](int x, int y) {
            const double rank = (bayer(x / 2 % 8, y / 2 % 8, 8) + 0.5) / 64;
            return eachChannel(source.at(x, y), [&](double v) { return std::ceil(3 * v - rank) / 3; });
        });
        PK_GET(result, m_rig.apply(source.toImage(Depth::Float), {"dither:levels=4,size=2"}));
        PK_COMPARE_PICTURES(result, expected.toImage(Depth::Float), 0.01);
    }

    void patternsKeepTones_data()
    {
        QTest::addColumn<QString>("step");
        for (const char *step : {"dither:pattern=diagonal", "dither:pattern=random", "dither:monochrome=true",
                                 "halftone:size=20", "halftone:size=20,monochrome=true"})
            QTest::newRow(step) << step;
    }

    void patternsKeepTones()
    {
        QFETCH(QString, step);
        for (const Color &color : {Color{0, 0, 0}, {0.1, 0.2, 0.3}, {0.9, 0.5, 0.25}, {1, 1, 1}}) {
            PK_GET(result, m_rig.apply(filled(color, {200, 200}), {step}));
            for (const auto channel : channels) {
                const double tone = step.contains("monochrome") ? gray(color) : color.*channel;
                const double mean = meanOf(result, [&](const Color &c) { return c.*channel; });
                QVERIFY2(std::abs(mean - tone) < 0.015, qPrintable(QString("%1 for %2").arg(mean).arg(tone)));
                // Only the rim of a dot is neither ink nor paper.
                const double between = meanOf(result, [&](const Color &c) { return c.*channel > 0 && c.*channel < 1; });
                QVERIFY(between <= (step.startsWith("dither") ? 0 : 0.25));
            }
        }
    }

    void halftoneDotsLieOnATurnedGrid()
    {
        // A step of 10 at this angle goes 8 across and 6 down.
        const QString step =
            QString("halftone:size=10,monochrome=true,angle=%1").arg(qRadiansToDegrees(std::atan2(6., 8.)));
        PK_GET(result, m_rig.apply(filled({0.6, 0.6, 0.6}, {80, 80}), {step}));
        QVERIFY(fromItself(result, {8, 6}).most < 1);
        QVERIFY(fromItself(result, {4, 3}).mean > 50);
    }

    void grainIsGrayAndEvenAndFollowsItsSettings()
    {
        const Image source = filled({0.6, 0.5, 0.3}, {200, 200});
        PK_GET(fine, m_rig.apply(source, {"grain:amount=0.3,size=1"}));
        QVERIFY(deviation(fine) > 0.02 && std::abs(meanOf(fine, red) - 0.6) < 0.002);
        QVERIFY(meanOf(fine, [](const Color &c) { return std::abs(c.r - c.b - 0.3); }) < 1e-5);

        PK_GET(strong, m_rig.apply(source, {"grain:amount=0.6,size=1"}));
        QVERIFY(std::abs(deviation(strong) / deviation(fine) - 2) < 0.01);
        PK_GET(coarse, m_rig.apply(source, {"grain:amount=0.3,size=6"}));
        QVERIFY(fromItself(coarse, {1, 0}).mean < fromItself(fine, {1, 0}).mean / 3);
        // Another seed is as unrelated as another place.
        PK_GET(other, m_rig.apply(source, {"grain:amount=0.3,size=1,seed=2"}));
        QVERIFY(std::abs(difference(other, fine).mean / fromItself(fine, {20, 0}).mean - 1) < 0.05);

        for (const Image &end : {filled({0, 0, 0}), filled({1, 1, 1})}) {
            PK_GET(result, m_rig.apply(end, {"grain:amount=1"}));
            PK_COMPARE_PICTURES(result, end, 0.1);
        }
    }

    void aWarpShowsThePlacesOfItsFormula_data()
    {
        QTest::addColumn<QString>("step");
        for (const auto &[step, warp] : warps)
            QTest::newRow(qPrintable(step)) << step;
    }

    /// Each pixel's color is its place, which sampling and averaging keep wherever they stay within the picture.
    void aWarpShowsThePlacesOfItsFormula()
    {
        QFETCH(QString, step);
        const Picture places({200, 150}, [](int x, int y) { return Color{(x + 0.5) / 200, (y + 0.5) / 150}; });
        PK_GET(result, m_rig.apply(places.toImage(Depth::Float), {step}));
        int compared = 0;
        for (int y = 0; y < 150; ++y) {
            for (int x = 0; x < 200; ++x) {
                const Place wanted = warps.at(step)({x + 0.5, y + 0.5});
                if (!QRectF(14, 14, 172, 122).contains(wanted.real(), wanted.imag()))
                    continue;
                const Color shown = result.pixel(x, y);
                QVERIFY2(std::abs(Place(200 * shown.r, 150 * shown.g) - wanted) < 0.01,
                         qPrintable(QString("at %1, %2").arg(x).arg(y)));
                ++compared;
            }
        }
        QVERIFY(compared > 10000);
    }

    void displaceShiftsByItsMapAndMirrorsTheEdge()
    {
        const Image source = testPicture({60, 40}, Depth::Float, Alpha::Varied);
        const Picture premultiplied = Picture(source).premultiplied();
        for (const double alpha : {1., 0.5, 0.}) {
            m_rig.assets["map"] = filled({1, 0.25, 0, alpha});
            const Picture expected(source.size(), [&](int x, int y) {
                return premultiplied.bilinear(x + 0.5 - 7 * alpha, y + 0.5 + 5 * alpha, Edge::Mirror);
            });
            PK_GET(result, m_rig.apply(source, {"displace:map=map,horizontal=7,vertical=10"}));
            PK_COMPARE_PICTURES(result, expected.straight().toImage(Depth::Float), 0.1);
        }
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestEffects)
#include "tst_effects.moc"
