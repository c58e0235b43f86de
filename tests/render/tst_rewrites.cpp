// On a CPU, area functions run in vector form, and images are buffers. Neither may change a result.

#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestRewrites : public QObject
{
    Q_OBJECT

    QString areaPlugin(const QByteArray &source)
    {
        return m_rig.plugin(
            "area" + QString::number(++m_plugins),
            R"("parameters": [{"id": "radius", "type": "int", "min": 0, "max": 40, "default": 2}],)"
            R"("passes": [{"kind": "area", "source": "filter.cl", "function": "f", "reach": "radius"}])",
            source);
    }

    static bool mentions(const Rendering &rendering, const QString &word)
    {
        return std::ranges::any_of(rendering.sources,
                                   [&](const ProgramSource &one) { return one.text.contains(word); });
    }

    Rig m_rig;
    int m_plugins = 0;

private Q_SLOTS:
    void initTestCase()
    {
        PK_GET(device, m_rig.renderer.device());
        if (!device.isCpu() || device.avoids(Feature::CpuSchedules))
            QSKIP("only the schedules for a CPU rewrite sources");
    }

    void areaFunctionKeepsItsMeaning_data()
    {
        QTest::addColumn<QByteArray>("helpers");
        QTest::addColumn<QByteArray>("tap");
        QTest::addColumn<bool>("isVectorized");
        const auto row = [](const char *name, const QByteArray &tap, bool isVectorized,
                            const QByteArray &helpers = {}) { QTest::newRow(name) << helpers << tap << isVectorized; };
        row("math and places",
            "float half_way = i / 2.f; sum += exp(-pow(p.r - at.u, 2)) * sample_smooth(in, half_way, at.v).g;", true);
        row("own functions", "if (i & 1) sum += gray(p) * twice(luminance(p));", true,
            "float gray(Pixel p) { return p.b; } float twice(float x) { return 2 * x; }"
            "Pixel unused(Pixel p, Place at, Params k) { if (p.r > 0) return p; return rgba(at.column, 0, 0, 0); }");
        row("choice", "sum += p.r > 0.5f && (p.g <= p.b) ? p.g : 0.1f;", true);
        row("branch", "if (p.r > 0.5f) sum += p.g;", false);
        row("value of a comparison", "sum += (p.r > 0.5f) + (p.g > 0.5f) == 2 ? p.b : 0.f;", false);
        row("effect in a choice", "p.r > 0.5f ? sum += p.g : (sum += 0.1f);", false);
        row("pointer", "float part = 0; add(&part, p.g); sum += part;", false,
            "void add(float *to, float x) { *to += x; }");
        row("list", "float w[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 2}; w[0] = p.r; sum += w[0] / w[2];",
            false);
        row("what only the compiler finds", "sum += (p.r > 0.5f) * p.g;", false);
    }

    void areaFunctionKeepsItsMeaning()
    {
        QFETCH(QByteArray, helpers);
        QFETCH(QByteArray, tap);
        QFETCH(bool, isVectorized);
        const QString id =
            areaPlugin(helpers
                       + "Pixel f(Area in, Place at, Params k) { float sum = 0;"
                         "for (int i = -k.radius; i <= k.radius; ++i) { const Pixel p = sample(in, i, -i);"
                       + tap + "} return rgba(sum / 5, 0, 0, 1); }");
        RenderRequest request = m_rig.request(testPicture({277, 9}, Depth::Float), {id});
        request.inspection.sources = true;
        PK_GET(result, m_rig.renderer.render(request));
        QCOMPARE(mentions(result, "pk_make("), isVectorized);
        request.tuning.asDiscreteGpu = true;
        PK_GET(expected, m_rig.render(request));
        PK_COMPARE_PICTURES(result.image, expected, 0.02);
    }

    void largeRadiusCompilesOnce_data()
    {
        QTest::addColumn<QByteArray>("tap");
        QTest::newRow("in vector form") << QByteArray("most = max(most, sample(in, x, y).r);");
        QTest::newRow("with a branch") << QByteArray("if (sample(in, x, y).r > most) most = sample(in, x, y).r;");
    }

    void largeRadiusCompilesOnce()
    {
        QFETCH(QByteArray, tap);
        const QString id =
            areaPlugin("Pixel f(Area in, Place at, Params k) { float most = 0;"
                       "for (int y = -k.radius; y <= k.radius; ++y) for (int x = -k.radius; x <= k.radius; ++x)"
                       + tap + "return rgba(most, 0, 0, 1); }");
        Image source = Image::create({70, 3}, Depth::Bits8).value();
        source.setPixel(0, 1, {1, 0, 0, 1});
        QSet<QString> programs;
        for (const int radius : {30, 40}) {
            RenderRequest request = m_rig.request(source, {id + ":radius=" + QString::number(radius)});
            request.inspection.sources = true;
            PK_GET(result, m_rig.renderer.render(request));
            QCOMPARE(result.image.pixel(radius, 0).r, 1);
            QCOMPARE(result.image.pixel(radius + 1, 0).r, 0);
            QString all;
            for (const ProgramSource &program : result.sources)
                all += program.text;
            programs << all;
        }
        QCOMPARE(programs.size(), 1);
    }

    void kernelThatReadsItsOutputSeesItAsItWas()
    {
        const QString id =
            m_rig.plugin("twice",
                         R"("passes": [{"kind": "kernel", "source": "filter.cl", "function": "f", "start": "copy",)"
                         R"("arguments": [{"image": "output"}, {"image": "output"}]}])",
                         "kernel void f(read_only image2d_t in, write_only image2d_t out) { int x = get_global_id(0), "
                         "y = get_global_id(1);"
                         "write_imagef(out, (int2)(x, y), read_imagef(in, (int2)(get_image_width(in) - 1 - x, y))); }");
        const Image source = testPicture({21, 13});
        PK_GET(result, m_rig.apply(source, {id}));
        for (int x = 0; x < source.width(); ++x)
            QCOMPARE(result.pixel(x, 5).toText(), source.pixel(20 - x, 5).toText());
    }

    void buffersSampleAsTheDriversImagesDo_data()
    {
        QTest::addColumn<QByteArray>("sampler");
        QTest::addColumn<int>("depth");
        for (int depth = 0; const QByteArray edge : {"clamp", "wrap", "mirror", "transparent"}) {
            for (const QByteArray filter : {"nearest", "linear"})
                QTest::newRow(edge + ' ' + filter)
                    << "\"sampler\": \"" + filter + "\", \"edge\": \"" + edge + '"' << depth++ % 3;
        }
    }

    void buffersSampleAsTheDriversImagesDo()
    {
        QFETCH(QByteArray, sampler);
        QFETCH(int, depth);
        const QString id =
            m_rig.plugin("images" + QString::number(++m_plugins),
                         R"("passes": [{"kind": "kernel", "source": "filter.cl", "function": "f", "arguments":)"
                         R"([{"image": "input"}, {"normalized": true, )"
                             + sampler + R"(}, {"image": "output"}]}])",
                         "const sampler_t own = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;"
                         "float4 corner(read_only image2d_t in, int2 at) { return read_imagef(in, own, at - 2); }"
                         "kernel void f(__read_only image2d_t in, sampler_t given, write_only image2d_t out) {"
                         "int2 at = (int2)(get_global_id(0), get_global_id(1));"
                         "float2 place = (convert_float2(at) * 2.25f - 7.125f) / convert_float2(get_image_dim(in));"
                         "write_imagef(out, at, (float4)(read_imagef(in, given, place).xy, corner(in, at).z, 1)); }");
        RenderRequest request = m_rig.request(testPicture({21, 13}, Depth(depth)), {id});
        request.inspection.sources = true;
        PK_GET(result, m_rig.renderer.render(request));
        QVERIFY(mentions(result, "pk_shape_in"));
        request.tuning.driverImages = true;
        PK_GET(expected, m_rig.renderer.render(request));
        QVERIFY(!mentions(expected, "pk_shape_in"));
        PK_COMPARE_PICTURES(result.image, expected.image, 1);
    }
};

QTEST_GUILESS_MAIN(TestRewrites)
#include "tst_rewrites.moc"
