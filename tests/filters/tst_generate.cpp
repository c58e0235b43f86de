// The filters that paint a picture, or combine it with another.

#include "formulas.h"

#include <complex>
#include <numbers>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

using Complex = std::complex<double>;

/// From black to white. `position` gets each place with the start at 0 and the end at 1.
Formula ramp(const std::function<double(Complex)> &position)
{
    return [=](const Picture &in) {
        const Complex from(0.3 * in.width(), 0.4 * in.height()), to(0.8 * in.width(), 0.7 * in.height());
        return Picture(in.size(), [&](int x, int y) {
            const double t = std::clamp(position((Complex(x + 0.5, y + 0.5) - from) / (to - from)), 0., 1.);
            return Color{t, t, t};
        });
    };
}

/// Squares of a whole number of half pixels, averaged down.
Formula checkered(int halves)
{
    return [=](const Picture &in) {
        const auto square = [&](int x, int y) {
            return (x / halves + y / halves) % 2 == 0 ? Color{1, 0, 0} : Color{0, 0, 1, 0.2};
        };
        return Picture(in.size() * 2, square).premultiplied().averagedTo(in.size()).straight();
    };
}

Image logo()
{
    return testPicture({41, 21}, Depth::Bits8, Alpha::Varied);
}

Image other()
{
    const Picture picture = testPicture({131, 97}, Depth::Bits8, Alpha::Varied);
    return Picture(picture.size(), [&](int x, int y) { return picture.at(130 - x, y); }).toImage();
}

/// `place` takes a pixel of the result to one of the logo.
Formula stamped(const std::function<QPoint(int, int)> &place, Edge edge = Edge::Transparent, double below = 1)
{
    return [=](const Picture &in) {
        const Picture top = Picture(logo()).premultiplied(), bottom = in.premultiplied();
        const auto pixel = [&](int x, int y) {
            const Color color = top.at(place(x, y).x(), place(x, y).y(), edge);
            return color + bottom.at(x, y) * (below * (1 - color.a));
        };
        return Picture(in.size(), pixel).straight();
    };
}

Picture differences(const Picture &in)
{
    const Picture a = in.premultiplied(), b = Picture(other()).premultiplied();
    return {in.size(), [&](int x, int y) {
                const Color gap = a.at(x, y) + b.at(x, y) * -1;
                return eachChannel({gap.r, gap.g, gap.b},
                                   [&](double v) { return 2 * std::max(std::abs(v), std::abs(gap.a)); });
            }};
}

const QString gradient = R"(gradient:gradient=[[0,"#000000"],[1,"#ffffff"]],from=[0.3,0.4],to=[0.8,0.7],shape=)";

const Formulas formulas{
    {gradient + "linear", ramp([](Complex z) { return z.real(); })},
    {gradient + "reflected", ramp([](Complex z) { return std::abs(z.real()); })},
    {gradient + "radial", ramp([](Complex z) { return std::abs(z); })},
    {gradient + "conic", ramp([](Complex z) { return std::arg(-z) / (2 * std::numbers::pi) + 0.5; })},
    {"checkerboard:size=1,first=#ff0000,second=#0000ff33", checkered(2)},
    {"checkerboard:size=7.5,first=#ff0000,second=#0000ff33", checkered(15)},
    {"overlay:file=/logo.png,size=0", stamped([](int x, int y) { return QPoint(x - 45, y - 38); })},
    {"overlay:file=/logo.png,size=0,center=[1,1],margin=0.1",
     stamped([](int x, int y) { return QPoint(x - 80, y - 66); })},
    {"overlay:file=/logo.png,size=0,center=[0.01,0.5],inside=false",
     stamped([](int x, int y) { return QPoint(x + 19, y - 38); })},
    {"overlay:file=/logo.png,size=0,angle=90", stamped([](int x, int y) { return QPoint(y - 28, 75 - x); })},
    {"overlay:file=/logo.png,size=0,tile=true,alone=true",
     stamped([](int x, int y) { return QPoint(x - 45, y - 38); }, Edge::Wrap, 0)},
    {"difference:file=/other.png,gain=2", differences},
};

/// The mean of `value` over a picture of noise, less its last column.
double meanOf(const Image &image, const std::function<double(const Color &pixel, const Color &next)> &value)
{
    double sum = 0;
    for (int y = 0; y < image.height(); ++y)
        for (int x = 0; x < image.width() - 1; ++x)
            sum += value(image.pixel(x, y), image.pixel(x + 1, y));
    return sum / (image.height() * (image.width() - 1));
}

double roughnessOf(const Image &image)
{
    return meanOf(image, [](const Color &a, const Color &b) { return std::abs(a.r - b.r); });
}

} // namespace

class TestGenerate : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void matchesItsFormula_data() { addFormulaRows(formulas); }
    void matchesItsFormula() { checkFormulaRow(m_rig, formulas); }

    void initTestCase()
    {
        m_rig.assets = {{"/logo.png", logo()}, {"/other.png", other()}, {"/red.png", filled({1, 0, 0}, {400, 200})}};
    }

    void anOverlayIsSizedByThePictureAndKeepsItsProportions()
    {
        for (const int side : {100, 1000}) {
            PK_GET(result, m_rig.apply(filled({0, 0, 1}, {side, side}), {"overlay:file=/red.png,size=0.6"}));
            const QRect covered(side / 5, side * 35 / 100, side * 6 / 10, side * 3 / 10);
            const Picture expected({side, side}, [&](int x, int y) {
                return covered.contains(x, y) ? Color{1, 0, 0} : Color{0, 0, 1};
            });
            PK_COMPARE_PICTURES(result, expected.toImage(), 0.1);
        }
    }

    void differenceStretchesAPictureOfAnotherSize()
    {
        PK_GET(result, m_rig.apply(filled({0.75, 0.5, 0}), {"difference:file=/red.png"}));
        PK_COMPARE_PICTURES(result, filled({0.25, 0.5, 0}), 0.1);
    }

    void theFinestNoiseIsUniformAndIndependent()
    {
        PK_GET(noise, m_rig.apply(filled({}, {256, 256}), {"noise:size=1,layers=1,colored=true"}));
        // Two independent numbers from 0 to 1 are a third apart on average.
        QVERIFY(std::abs(meanOf(noise, [](const Color &c, const Color &) { return c.r; }) - 0.5) < 0.01);
        QVERIFY(std::abs(roughnessOf(noise) - 1. / 3) < 0.01);
        QVERIFY(std::abs(meanOf(noise, [](const Color &c, const Color &) { return std::abs(c.r - c.g); }) - 1. / 3)
                < 0.01);
        QVERIFY(std::abs(meanOf(noise, [](const Color &c, const Color &) { return std::abs(c.g - c.b); }) - 1. / 3)
                < 0.01);
    }

    void noiseFollowsItsSizeRoughnessAndSeed()
    {
        const Image canvas = filled({}, {256, 256});
        PK_GET(smooth, m_rig.apply(canvas, {"noise:size=16,roughness=0"}));
        PK_GET(rough, m_rig.apply(canvas, {"noise:size=16,roughness=1"}));
        PK_GET(reseeded, m_rig.apply(canvas, {"noise:size=16,roughness=0,seed=2"}));
        // Between the rows of the grid, two numbers are mixed, which lessens their third by up to 1 / sqrt(2).
        QVERIFY(roughnessOf(smooth) * 16 > 0.22 && roughnessOf(smooth) * 16 < 1. / 3);
        QVERIFY(roughnessOf(rough) > 3 * roughnessOf(smooth));
        QVERIFY(difference(smooth, reseeded).mean > 20);
        QCOMPARE(meanOf(rough, [](const Color &c, const Color &) { return std::abs(c.r - c.b); }), 0.);
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestGenerate)
#include "tst_generate.moc"
