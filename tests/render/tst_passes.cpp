// What the plugin reference promises to authors.

#include "support/reference.h"
#include "support/rig.h"

#include <QRegularExpression>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

namespace {

QByteArray onePass(const char *kind, const QByteArray &more = {})
{
    return "\"passes\": [{\"source\": \"filter.cl\", \"function\": \"f\", \"kind\": \"" + QByteArray(kind) + '"' + more
           + "}]";
}

} // namespace

class TestPasses : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void readmeExampleWorks()
    {
        QFile page(sourcePath("README.md"));
        QVERIFY(page.open(QIODevice::ReadOnly));
        const auto match =
            QRegularExpression("```c\n(.*?)```", QRegularExpression::DotMatchesEverythingOption).match(page.readAll());
        const QString id =
            m_rig.plugin("warm",
                         R"("parameters": [{"id": "amount", "type": "float", "min": 0, "max": 1, "default": 1}],)"
                         R"("passes": [{"kind": "point", "source": "filter.cl", "function": "warm"}])",
                         match.captured(1).toUtf8());
        PK_GET(result, m_rig.apply(*Image::create({1, 1}, Depth::Bits8), {"fill:color=#808080", id}));
        QCOMPARE(result.pixel(0, 0).toText(), "#b3804d");
    }

    void pluginsMayUseTheSameNames()
    {
        const QByteArray source = R"(
            #define GAIN %1
            typedef struct Pair { float gain, luma; } Pair;
            enum { FIRST, SECOND = %1 };
            constant float table[2] = {0, 0.01f * SECOND}, gain = GAIN;
            static float luma(Pixel p);
            inline float gray(Pixel p) { return p.b; }
            static float luma(Pixel p) { const Pair pair = {gain, gray(p)}; return pair.gain * pair.luma; }
            Pixel f(Pixel p, Place at, Params k) { p.b = luma(p) + table[1]; return p; })";
        const QStringList steps{
            "fill:color=#000033", m_rig.plugin("two", onePass("point"), QByteArray(source).replace("%1", "2")),
            m_rig.plugin("three", onePass("point"), QByteArray(source).replace("%1", "3")), "grayscale"};
        PK_GET(result, m_rig.renderer.render(m_rig.request(*Image::create({1, 1}, Depth::Float), steps)));
        QVERIFY(std::abs(result.image.pixel(0, 0).r - 0.114 * ((0.2 * 2 + 0.02) * 3 + 0.03)) < 1e-6);
        QCOMPARE(std::ranges::count(result.timings, Timing::Category::Kernel, &Timing::category), 1);
    }

    void mathMatchesTheStandardLibrary()
    {
        const std::pair<const char *, double (*)(double)> functions[] = {
            {"sin(x)", [](double x) { return std::sin(x); }},
            {"cos(x)", [](double x) { return std::cos(x); }},
            {"exp(x)", [](double x) { return std::exp(x); }},
            {"log(fabs(x))", [](double x) { return std::log(std::abs(x)); }},
            {"atan2(x, -2)", [](double x) { return std::atan2(x, -2); }},
            {"atan(x)", [](double x) { return std::atan(x); }},
            {"pow(x, 2)", [](double x) { return x * x; }},
            {"pow(x, 2.2)", [](double x) { return std::copysign(std::pow(std::abs(x), 2.2), x); }},
            {"cbrt(x)", [](double x) { return std::cbrt(x); }},
            {"fmod(x, 3)", [](double x) { return std::fmod(x, 3); }},
            {"round(x) + ceil(x)", [](double x) { return std::round(x) + std::ceil(x); }},
            {"max(x, 0) + clamp(x, 0.0, 1.0)", [](double x) { return std::max(x, 0.) + std::clamp(x, 0., 1.); }},
            {"clamp((float4)(x), 0, 1).y", [](double x) { return std::clamp(x, 0., 1.); }},
        };
        QByteArray source = "Pixel f(Place at, Params k) { const float x = (at.x - 256) / 32; float y = 0;";
        for (int row = 0; row < std::ssize(functions); ++row)
            source += "if (at.row == " + QByteArray::number(row) + ") y = " + functions[row].first + ";\n";
        const Image blank = *Image::create({512, int(std::size(functions))}, Depth::Float);
        PK_GET(result,
               m_rig.apply(blank, {m_rig.plugin("math", onePass("generate"), source + "return rgba(y, y, y, 1); }")}));
        for (int row = 0; row < result.height(); ++row) {
            for (int column = 0; column < 512; ++column) {
                const double expected = functions[row].second((column + 0.5 - 256) / 32);
                QVERIFY2(std::abs(result.pixel(column, row).r - expected) < 4e-6 * std::max(1., std::abs(expected)),
                         functions[row].first);
            }
        }
    }

    void areaFollowsItsEdgeAndStopsAtItsReach()
    {
        const Image source = testPicture({40, 30}, Depth::Bits8, Alpha::Varied);
        const QByteArrayList names{"clamp", "wrap", "mirror", "transparent"};
        for (const Edge edge : {Edge::Clamp, Edge::Wrap, Edge::Mirror, Edge::Transparent}) {
            const QString id =
                m_rig.plugin("shift", onePass("area", ", \"reach\": [3, 5], \"edge\": \"" + names[int(edge)] + '"'),
                             "Pixel f(Area in, Place at, Params k) { return sample(in, -3, 1000000); }");
            RenderRequest request = m_rig.request(source, {id});
            request.tuning.tileSide = 16;
            PK_GET(result, m_rig.render(request));
            const Picture in = source;
            PK_COMPARE_PICTURES(
                result, Picture(in.size(), [&](int x, int y) { return in.at(x - 3, y + 5, edge); }).toImage(), 0);
        }
    }

    void shrinkingWarpAveragesFineDetail()
    {
        const Image stripes = Picture({300, 8}, [](int x, int) {
                                  return x % 3 == 0 ? Color{1, 1, 1} : Color{0, 0, 0};
                              }).toImage();
        PK_GET(result,
               m_rig.apply(stripes, {m_rig.plugin("squeeze", onePass("warp"),
                                                  "Point f(Place at, Params k) { return xy(3 * at.x, at.y); }")}));
        // Point samples would all land on black.
        QVERIFY(std::abs(result.pixel(50, 4).r - 1. / 3) < 0.15);
    }

    void statisticsAreTheSameAtEveryZoomAndRegion()
    {
        const QString id = m_rig.plugin(
            "mean", R"("passes": [{"kind": "block", "block": "reduce", "operation": "mean", "output": "mean"},
            {"kind": "generate", "source": "filter.cl", "function": "f", "pictures": ["mean"]}])",
            "Pixel f(Place at, Params k) { return fetch(k.mean, 0, 0); }");
        const Image source = testPicture({1500, 200}, Depth::Float);
        RenderRequest request = m_rig.request(source, {"gamma:gamma=0.5", id});
        PK_GET(whole, m_rig.render(request));
        const Picture squared =
            Picture(source).mapped([](const Color &c) { return eachChannel(c, [](double v) { return v * v; }); });
        QVERIFY(std::abs(whole.pixel(0, 0).r - squared.averagedTo({1, 1}).at(0, 0).r) < 0.005);
        request.scale = 0.1;
        request.region = {140, 5, 3, 3};
        PK_GET(corner, m_rig.render(request));
        QCOMPARE(corner.pixel(0, 0), whole.pixel(0, 0));
    }

    void kernelWithoutReachSeesTheWholeFullSizePicture()
    {
        const QString id = m_rig.plugin(
            "mirror",
            onePass(
                "kernel",
                R"(, "arguments": [{"image": "output"}, {"sampler": "nearest"}, {"image": "input"}, {"int": "input.width"}])"),
            R"(
            kernel void f(write_only image2d_t out, sampler_t sampler, read_only image2d_t in, int width)
            {
                const int2 at = (int2)(get_global_id(0), get_global_id(1));
                if (width == get_global_size(0) && at.y > 0)
                    write_imagef(out, at, read_imagef(in, sampler, (int2)(width - 1 - at.x, at.y)) * (float4)(4, 1, 0, 1));
            })");
        const Image source = testPicture({62, 34}, Depth::Bits8, Alpha::Opaque, 7);
        const Picture expected(source.size(), [&](int x, int y) {
            const Color color = source.pixel(61 - x, y);
            return y == 0 ? Color{0, 0, 0, 0} : Color{std::min(4 * color.r, 1.), color.g, 0, 1};
        });
        RenderRequest request = m_rig.request(source, {id});
        request.tuning.tileSide = 16;
        PK_GET(result, m_rig.render(request));
        PK_COMPARE_PICTURES(result, expected.toImage(), 0);

        // Until its own programs are built, a preview may take the unfused plan, which shares no results with this one.
        request.scale = 0.5;
        request.tuning.driverImages = true; // The conversion to such an image shows that the kernel has run.
        const auto hasRun = [](const Rendering &rendering) {
            return std::ranges::any_of(rendering.timings, [](const Timing &t) { return t.name.contains("to image"); });
        };
        PK_GET(first, m_rig.renderer.render(request));
        QVERIFY(hasRun(first));

        request.interactive = true;
        request.scale = 1;
        PK_VERIFY(m_rig.render(request));
        request.scale = 0.5;
        PK_GET(preview, m_rig.renderer.render(request));
        PK_COMPARE_PICTURES(preview.image, expected.premultiplied().averagedTo({31, 17}).straight().toImage(), 1);
        QVERIFY(!hasRun(preview));
    }

    void neutralStepIsSkippedUnlessItIsAskedToRun()
    {
        // This manifest is wrong: at 0 the filter makes the picture black.
        const QString id = m_rig.plugin(
            "dimmed",
            R"("parameters": [{"id": "by", "type": "float", "min": 0, "max": 1, "default": 0, "neutral": 0}],
               "passes": [{"kind": "point", "source": "filter.cl", "function": "dimmed"}])",
            "Pixel dimmed(Pixel p, Place at, Params k) { return rgba(k.by * p.r, k.by * p.g, k.by * p.b, p.a); }");
        const Image source = testPicture({30, 20});
        RenderRequest request = m_rig.request(source, {id});
        PK_GET(skipped, m_rig.render(request));
        PK_COMPARE_PICTURES(skipped, source, 0);
        request.tuning.runNeutral = true;
        PK_GET(run, m_rig.render(request));
        PK_COMPARE_PICTURES(run, Picture(source.size(), [](int, int) { return Color(); }).toImage(), 0);
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestPasses)
#include "tst_passes.moc"
