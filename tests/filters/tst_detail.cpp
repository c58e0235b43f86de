// The filters that sharpen, smooth and blur. Those that scripts count on are in tst_basics.

#include "authoring/trials.h"
#include "formulas.h"

#include <QTransform>

#include <numeric>
#include <random>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

using Values = std::vector<double>;

Formula ranked(int radius, double share)
{
    return [=](const Picture &in) {
        const auto atRank = [&](Values &values) {
            std::ranges::sort(values);
            return values[size_t(share * double(values.size() - 1))];
        };
        return in.premultiplied().windowed(radius, atRank).straight();
    };
}

Picture boxed(const Picture &in)
{
    const auto mean = [](Values &values) { return std::reduce(values.begin(), values.end()) / double(values.size()); };
    return in.premultiplied().windowed(4, mean).straight();
}

/// By weights of 3 at two to the right and one up, -1 at two down, and 2 in the middle.
Formula convolved(double divisor, double offset)
{
    return [=](const Picture &in) {
        return Picture(in.size(), [&](int x, int y) {
            const Color own = in.at(x, y);
            const auto tap = [&](int dx, int dy) {
                const Color other = in.at(x + dx, y + dy);
                const double share = other.a >= own.a ? 1 : other.a / own.a;
                return other * share + own * (1 - share);
            };
            Color sum = tap(2, -1) * 3 + tap(0, 2) * -1 + own * 2;
            sum.a = own.a;
            return eachChannel(sum, [&](double v) { return v / divisor + offset; });
        });
    };
}

Picture highPassed(const Picture &in)
{
    const Picture soft = blurred(in, 3);
    return {in.size(), [&](int x, int y) {
                Color c = in.at(x, y);
                for (const auto channel : channels)
                    c.*channel = 0.5 + 1.5 * (c.*channel - soft.at(x, y).*channel);
                return c;
            }};
}

Picture guided(const Picture &in)
{
    const auto squared = perChannel([](double v) { return v * v; });
    const Picture mean = blurred(in, 3), squares = blurred(squared(in), 3);
    const Picture slopes(in.size(), [&](int x, int y) {
        double variance = 0;
        for (const auto channel : channels)
            variance += (squares.at(x, y).*channel - std::pow(mean.at(x, y).*channel, 2)) / 3;
        return Color{variance / (variance + 0.01)};
    });
    const Picture offsets(in.size(), [&](int x, int y) { return mean.at(x, y) * (1 - slopes.at(x, y).r); });
    const Picture slope = slopes.gaussian(3), offset = offsets.gaussian(3);
    return {in.size(), [&](int x, int y) {
                Color c = in.at(x, y) * slope.at(x, y).r + offset.at(x, y);
                c.a = in.at(x, y).a;
                return c;
            }};
}

/// Non-local means of the gray in red: 5 × 5 neighbors, compared by their 3 × 3 patches.
Picture nonLocalMeans(const Picture &in, int stride, double limit)
{
    return {in.size(), [&](int x, int y) {
                double sum = 0, total = 1e-20;
                for (int v = y - 2 * stride; v <= y + 2 * stride; v += stride) {
                    for (int u = x - 2 * stride; u <= x + 2 * stride; u += stride) {
                        double distance = 0;
                        for (int j = -1; j <= 1; ++j)
                            for (int i = -1; i <= 1; ++i)
                                distance += std::pow(in.at(u + i, v + j).r - in.at(x + i, y + j).r, 2) / 9;
                        const double weight = std::pow(std::max(1 - distance / limit / limit, 0.), 2) * in.at(u, v).a;
                        sum += weight * in.at(u, v).r, total += weight;
                    }
                }
                return Color{sum / total, 0, 0, in.at(x, y).a};
            }};
}

Picture denoisedGray(const Picture &in)
{
    const Picture grays = in.mapped([](const Color &c) { return Color{c.a > 0 ? gray(c) : 0, 0, 0, c.a}; });
    const Picture clean = nonLocalMeans(nonLocalMeans(grays, 1, 0.2), 3, 0.056);
    return {in.size(), [&](int x, int y) {
                return eachChannel(in.at(x, y), [&](double v) { return v + clean.at(x, y).r - grays.at(x, y).r; });
            }};
}

/// The mean, in linear light, of a disc of radius 5 whose rim is a pixel wide.
Picture defocused(const Picture &in)
{
    const Picture light = perChannel(toLinear)(in).premultiplied();
    const Picture soft(in.size(), [&](int x, int y) {
        Color sum{0, 0, 0, 0};
        double total = 0;
        for (int dy = -5; dy <= 5; ++dy) {
            for (int dx = -5; dx <= 5; ++dx) {
                const double weight = std::clamp(5.5 - std::hypot(dx, dy), 0., 1.);
                sum = sum + light.at(x + dx, y + dy) * weight, total += weight;
            }
        }
        return sum * (1 / total);
    });
    return perChannel(toSrgb)(soft.straight());
}

/// Interpolates between blurs of a few sizes, by the distance from a line that falls by 30°.
Picture tilted(const Picture &in)
{
    constexpr std::array sigmas{0., 1., 2.5, 5.};
    std::vector<Picture> blurs;
    blurs.reserve(sigmas.size());
    for (const double sigma : sigmas)
        blurs.push_back(in.premultiplied().gaussian(sigma));
    const QTransform toBand = QTransform().translate(0.4 * in.width(), 0.5 * in.height()).rotate(30).inverted();
    const Picture mixed(in.size(), [&](int x, int y) {
        const double away = std::abs(toBand.map(QPointF(x + 0.5, y + 0.5)).y()) / in.height();
        const double sigma = 5 * std::clamp((away - 0.1) / 0.3, 0., 1.);
        const size_t i = sigma > sigmas[2] ? 2 : size_t(sigma > sigmas[1]);
        const double share = (sigma - sigmas[i]) / (sigmas[i + 1] - sigmas[i]);
        return blurs[i].at(x, y) * (1 - share) + blurs[i + 1].at(x, y) * share;
    });
    return mixed.straight();
}

const QString convolution = "convolution:weights=[[0,0,0,0,0],[0,0,0,0,3],[0,0,2,0,0],[0,0,0,0,0],[0,0,-1,0,0]]";

const Formulas formulas{
    {"erode:radius=3", ranked(3, 0)},
    {"median:radius=2", ranked(2, 0.5)},
    {"dilate:radius=3", ranked(3, 1)},
    {"box-blur:radius=4", boxed},
    {convolution, convolved(4, 0)},
    {convolution + ",normalize=false,offset=-0.8", convolved(1, -0.8)},
    {"high-pass:sigma=3,contrast=1.5", highPassed},
    {"edge-preserving-smooth:sigma=3,threshold=0.1", guided},
    {"denoise:luminance=0.8,color=0", denoisedGray},
    {"lens-blur:radius=5,highlights=0", defocused},
    {"tilt-shift:sigma=5,center=[0.4,0.5],angle=30,focus=0.1,transition=0.3", tilted},
};

/// Where a place is at a time from -0.5 to 0.5. Both are measured from the center of the blur.
using Path = std::function<QPointF(QPointF place, double time)>;

Path along(double distance, double degrees)
{
    return [=](QPointF place, double time) {
        return place + QTransform().rotate(degrees).map(QPointF(distance * time, 0));
    };
}

const std::map<QString, Path> paths{
    {"motion-blur:distance=7,angle=90", along(7, 90)},
    {"motion-blur:distance=30,angle=-50", along(30, -50)},
    {"motion-blur:distance=90,angle=20", along(90, 20)},
    {"zoom-blur:amount=0.1,center=[0.4,0.6]", [](QPointF place, double time) { return place * std::exp(0.1 * time); }},
    {"zoom-blur:amount=0.5,center=[0.4,0.6]", [](QPointF place, double time) { return place * std::exp(0.5 * time); }},
    {"spin-blur:angle=8,center=[0.4,0.6]",
     [](QPointF place, double time) { return QTransform().rotate(8 * time).map(place); }},
    {"spin-blur:angle=30,center=[0.4,0.6]",
     [](QPointF place, double time) { return QTransform().rotate(30 * time).map(place); }},
};

Image cut(const Picture &in, const QRect &part)
{
    return Picture(part.size(), [&](int x, int y) { return in.at(x + part.x(), y + part.y()); }).toImage(Depth::Float);
}

/// A white square of 3 × 3 in the middle of the night.
Image light()
{
    const auto pixel = [](int x, int y) {
        const double value = std::abs(x - 49) < 2 && std::abs(y - 49) < 2;
        return Color{value, value, value};
    };
    return Picture({99, 99}, pixel).toImage(Depth::Float);
}

} // namespace

class TestDetail : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void matchesItsFormula_data() { addFormulaRows(formulas); }
    void matchesItsFormula() { checkFormulaRow(m_rig, formulas); }

    void aCutoutKeepsItsColorUpToItsEdge()
    {
        const Color color{0.8, 0.6, 0.3};
        const Picture cutout({131, 97}, [&](int x, int y) { return color * (std::hypot(x - 60, y - 50) < 30); });
        for (const FilterPtr &filter : m_rig.catalog.sorted()) {
            if ((filter->category != "Detail" && filter->category != "Blur") || filter->id == "high-pass")
                continue;
            RenderRequest request = m_rig.request(cutout.toImage(Depth::Float), {});
            request.recipe.steps = {exampleStep(*filter)};
            PK_GET(result, m_rig.render(request));
            const Picture expected = Picture(result).mapped([&](const Color &c) {
                return Color{color.r, color.g, color.b, c.a};
            });
            const Difference gap = difference(result, expected.toImage(Depth::Float));
            QVERIFY2(gap.most <= 1, filter->id.toUtf8() + ": " + gap.text());
        }
    }

    void denoiseRemovesNoiseAndKeepsAnEdge()
    {
        const Picture clean({120, 80}, [](int x, int) { return x < 60 ? Color{0.6, 0.3, 0.2} : Color{0.4, 0.6, 0.8}; });
        std::minstd_rand random(3);
        std::normal_distribution<double> noise(0, 0.04);
        const Image noisy = perChannel([&](double v) { return v + noise(random); })(clean).toImage(Depth::Float);
        PK_GET(result, m_rig.apply(noisy, {"denoise"}));
        for (const QRect &part : {QRect(0, 0, 120, 80), QRect(59, 0, 2, 80)}) {
            const Difference left = difference(cut(result, part), cut(clean, part));
            QVERIFY2(left.mean < difference(cut(noisy, part), cut(clean, part)).mean / 3, left.text());
        }

        PK_GET(colorOnly, m_rig.apply(noisy, {"denoise:luminance=0"}));
        const Formula grays = perPixel([](const Color &c) { return Color{gray(c)}; });
        PK_COMPARE_PICTURES(grays(colorOnly).toImage(Depth::Float), grays(noisy).toImage(Depth::Float), 0.01);
    }

    void aStreakIsTheMeanAlongItsPath_data()
    {
        QTest::addColumn<QString>("step");
        for (const auto &[step, path] : paths)
            QTest::newRow(qPrintable(step)) << step;
    }

    /// These filters resample as they go, so they are held to a tenth of the change that they should make.
    void aStreakIsTheMeanAlongItsPath()
    {
        QFETCH(QString, step);
        const Picture source = Picture(testPicture({300, 200})).gaussian(3);
        const QPointF center(120, 120);
        const Path &path = paths.at(step);
        const QRect inner(60, 50, 180, 100);
        const Picture expected(inner.size(), [&](int x, int y) {
            Color sum{0, 0, 0, 0};
            for (int i = 0; i < 100; ++i) {
                const QPointF from =
                    center + path(inner.topLeft() + QPointF(x + 0.5, y + 0.5) - center, (i - 49.5) / 100);
                sum = sum + source.bilinear(from.x(), from.y()) * 0.01;
            }
            return sum;
        });
        PK_GET(result, m_rig.apply(source.toImage(Depth::Float), {step}));
        const Image wanted = expected.toImage(Depth::Float);
        PK_COMPARE_PICTURES(cut(result, inner), wanted, difference(cut(source, inner), wanted).most / 10);
    }

    void aLightOpensIntoTheShapeOfTheLens_data()
    {
        QTest::addColumn<QString>("shape");
        QTest::addColumn<double>("area");
        QTest::newRow("circle") << "circle" << M_PI;
        for (const auto &[name, sides] : {std::pair{"pentagon", 5}, {"hexagon", 6}, {"octagon", 8}})
            QTest::newRow(name) << name << sides / 2. * std::sin(2 * M_PI / sides);
    }

    void aLightOpensIntoTheShapeOfTheLens()
    {
        QFETCH(QString, shape);
        QFETCH(double, area);
        area *= 24 * 24;
        PK_GET(result, m_rig.apply(light(), {"lens-blur:radius=24,highlights=0,shape=" + shape}));
        const double middle = toLinear(result.pixel(49, 49).r);
        QVERIFY(std::abs(middle * area / 9 - 1) < 0.03);
        const double lit = 99 * 99 * meanOf(result, [&](const Color &c) { return toLinear(c.r) > middle / 2; });
        QVERIFY2(std::abs(lit / area - 1) < 0.03, qPrintable(QString::number(lit / area)));
    }

    void lensBlurTurnsItsOpeningAndBrightensLights()
    {
        PK_GET(upright, m_rig.apply(light(), {"lens-blur:radius=24,highlights=0,shape=pentagon"}));
        QVERIFY(upright.pixel(49, 27).r > 2 * upright.pixel(49, 71).r);
        PK_GET(turned, m_rig.apply(light(), {"lens-blur:radius=24,highlights=0.6,shape=pentagon,angle=90"}));
        QVERIFY(turned.pixel(71, 49).r > 2 * turned.pixel(27, 49).r);
        QVERIFY(toLinear(turned.pixel(49, 49).r) > 10 * toLinear(upright.pixel(49, 49).r));
    }

    void pixelateFillsEachSquareWithItsMean()
    {
        // A square of an even side counts its outermost pixels half, which a ramp does not show.
        const Picture ramp({120, 90}, [](int x, int y) { return Color{x / 120., y / 90., 0.5}; });
        const Picture photo = testPicture({135, 99}, Depth::Float, Alpha::Varied);
        for (const auto &[source, side] : {std::pair{photo, 9}, {ramp, 10}}) {
            const Picture means = source.premultiplied().averagedTo(source.size() / side).straight();
            const Picture expected(source.size(),
                                   [&, side = side](int x, int y) { return means.at(x / side, y / side); });
            PK_GET(result, m_rig.apply(source.toImage(Depth::Float), {QString("pixelate:size=%1").arg(side)}));
            PK_COMPARE_PICTURES(result, expected.toImage(Depth::Float), 0.1);
        }
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestDetail)
#include "tst_detail.moc"
