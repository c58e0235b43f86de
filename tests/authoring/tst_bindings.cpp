// What docs/kernels.md says that a manifest can bind.

#include "authoring/trials.h"
#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

class TestBindings : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void exampleShowsAndSumsTheDistance()
    {
        const Image other = Picture(m_source).mapped([](const Color &c) { return Color{c.g, 0.25, c.b}; }).toImage();
        m_rig.assets["other"] = other;
        double sum = 0, most = 0;
        const Picture distances(m_source.size(), [&](int x, int y) {
            const Color a = m_source.pixel(x, y), b = other.pixel(x, y);
            const double squared = std::pow(a.r - b.r, 2) + std::pow(a.g - b.g, 2);
            sum += squared, most = std::max(most, squared);
            return Color{squared, squared, squared};
        });
        RenderRequest request =
            m_rig.request(m_source, {sourcePath("resources/examples/distance") + ":other=other", "invert"});
        request.interactive = true;
        // The second time, the kernels' result is one that was kept.
        for (int round = 0; round < 2; ++round) {
            PK_GET(result, m_rig.renderer.render(request));
            PK_COMPARE_PICTURES(
                result.image,
                distances.mapped([&](const Color &c) { return eachChannel(c, [&](double v) { return 1 - v / most; }); })
                    .toImage(),
                1);
            QCOMPARE(result.readbacks.size(), 1);
            QCOMPARE(result.readbacks[0].name, "sum");
            QVERIFY(std::abs(result.readbacks[0].values.value(0) / sum - 1) < 1e-5);
        }
    }

    void valuesArriveAsOpenClLaysThemOut()
    {
        const QString id =
            plugin("'parameters': [{'id': 'm', 'type': 'matrix', 'default': [[1, 2], [3, 4]]}],",
                   "'global': 1, 'include': ['filter.cl'], 'defines': {'LESS': '0 - 2', 'HALF': 0.5, 'TYPE': {'text': "
                   "'float2'}},"
                   "'substitute': {'{0}': 'input.height'}, 'buffers': {'seen': {'type': 'float3', 'count': 3, 'show': "
                   "'json'}},"
                   "'arguments': [{'float2': ['input.width', 0.25]}, {'array': 'm', 'type': 'int'}, {'array': [7, 8]}, "
                   "{'buffer': 'seen'}]",
                   "kernel void f(TYPE v, constant int *m, global const float *list, global float3 *seen) {"
                   "int none[2] = {0}; seen[0] = (float3)(v.x, v.y, none[0]); seen[1] = (float3)(m[2], list[1], 0);"
                   "seen[2] = (float3)(1-LESS, HALF, {0}); printf(\"saw %d\\n\", m[3]); }");
        PK_GET(result, m_rig.renderer.render(m_rig.request(m_source, {id})));
        QCOMPARE(result.readbacks.size(), 1);
        QCOMPARE(result.readbacks[0].values, QList<double>({37, 0.25, 0, 3, 8, 0, 3, 0.5, 23}));
        QVERIFY(result.readbacks[0].asJson && result.readbacks[0].lanes == 3);
        QCOMPARE(result.printed, "saw 4\n");
        PK_COMPARE_PICTURES(result.image, m_source, 0);
    }

    void structArrivesWithOpenClsPadding()
    {
        const QString id = plugin(
            "",
            "'global': 1, 'buffers': {'seen': {'type': 'float', 'count': 5, 'show': 'json'}},"
            "'arguments': [{'struct': [{'uchar': 300}, {'float3': [1, 2, 3]}, {'struct': [{'short': -4}, {'int': 5}]}, "
            "{'char': 6}]}, {'buffer': 'seen'}]",
            "typedef struct { uchar a; float3 b; struct { short c; int d; } inner; char e; } Mixed;"
            "kernel void f(Mixed s, global float *seen) {"
            "seen[0] = s.a, seen[1] = s.b.z, seen[2] = s.inner.c, seen[3] = s.inner.d, seen[4] = s.e; }");
        PK_GET(device, m_rig.renderer.device());
        if (device.platform == "rusticl" && device.driver.startsWith("22."))
            QEXPECT_FAIL("", "this driver refuses a struct that ends in padding; see docs/drivers.md", Abort);
        PK_GET(result, m_rig.renderer.render(m_rig.request(m_source, {id})));
        QCOMPARE(result.readbacks.value(0).values, QList<double>({255, 3, -4, 5, 6}));
    }

    void smallKernelMayUseTheDevicesLargestGroup()
    {
        PK_GET(device, m_rig.renderer.device());
        const int size = std::min(device.workGroupSize, 1024);
        const QString id = plugin(
            "",
            QByteArray("'global': N, 'local': N, 'buffers': {'last': {'type': 'int', 'count': 1, 'show': 'json'}},"
                       "'arguments': [{'buffer': 'last'}]")
                .replace("N", QByteArray::number(size)),
            "kernel void f(global int *last) { local int shared; int me = get_local_id(0);"
            "if (me == get_local_size(0) - 1) shared = me; barrier(CLK_LOCAL_MEM_FENCE); if (me == 0) *last = shared; "
            "}");
        PK_GET(result, m_rig.renderer.render(m_rig.request(m_source, {id})));
        QCOMPARE(result.readbacks.value(0).values, {size - 1.});
    }

    void volumesComeFromALutOrFromPictures()
    {
        m_rig.assets = exampleAssets(m_source.size());
        m_rig.assets["source"] = m_source;
        const QByteArray pass = "'arguments': [{'volume': 'v'}, {'sampler': 'nearest'}, {'image': 'output'}]";
        const QByteArray source = "kernel void f(read_only image3d_t v, sampler_t s, write_only image2d_t out) { int2 "
                                  "at = {get_global_id(0), get_global_id(1)};"
                                  "write_imagef(out, at, read_imagef(v, s, (int4)(at, 1, 0))); }";
        PK_GET(slice, m_rig.apply(m_source, {plugin("'parameters': [{'id': 'v', 'type': 'image-list'}],", pass, source)
                                             + ":v=[\"picture\",\"source\"]"}));
        PK_COMPARE_PICTURES(slice, m_source, 0);
        PK_GET(cube,
               m_rig.apply(m_source, {plugin("'parameters': [{'id': 'v', 'type': 'lut'}],", pass, source) + ":v=lut"}));
        QCOMPARE(cube.pixel(32, 0).toText(), "#ff0001");
    }

    void largerOutputStartsTransparentOrAsACopy()
    {
        for (const QByteArray start : {"transparent", "copy"}) {
            const QString id = plugin("",
                                      "'size': ['2 * input.width', 'input.height'], 'start': '" + start
                                          + "', 'global': ['input.width', 'input.height'],"
                                            "'arguments': [{'pixels': 'input', 'type': 'uint'}, {'pixels': 'output', "
                                            "'type': 'uint'}, {'int': 'output.width'}]",
                                      "kernel void f(global const uint *in, global uint *out, int w) { int x = "
                                      "get_global_id(0), y = get_global_id(1);"
                                      "out[y * w + w - 1 - x] = in[y * w / 2 + x]; }");
            PK_GET(result, m_rig.apply(m_source, {id}));
            PK_COMPARE_PICTURES(result,
                                Picture({74, 23},
                                        [&](int x, int y) {
                                            return x >= 37           ? m_source.pixel(73 - x, y)
                                                   : start == "copy" ? m_source.pixel(x, y)
                                                                     : Color{0, 0, 0, 0};
                                        })
                                    .toImage(),
                                0);
        }
    }

    void roundsFeedOneAnotherInTilesToo()
    {
        const QString id =
            plugin("",
                   "'repeat': 3, 'feed': 'input', 'reach': [6, 0], 'arguments': [{'pixels': 'input', 'type': 'float4'},"
                   "{'pixels': 'output', 'type': 'float4'}, {'int': 'input.width'}, {'int': 'iteration + 1'}]",
                   "kernel void f(global const float4 *in, global float4 *out, int w, int by) { int x = "
                   "get_global_id(0), row = get_global_id(1) * w;"
                   "out[row + x] = in[row + min(x + by, w - 1)]; }");
        RenderRequest request = m_rig.request(m_source, {id});
        request.tuning.tileSide = 10;
        PK_GET(result, m_rig.render(request));
        const Picture in = m_source;
        PK_COMPARE_PICTURES(result, Picture(in.size(), [&](int x, int y) { return in.at(x + 6, y); }).toImage(), 0);
    }

    void longRepeatReportsProgressAndHearsACancel()
    {
        const QString id =
            plugin("", "'repeat': 900000, 'global': 1, 'arguments': [{'pixels': 'output', 'type': 'uint'}]",
                   "kernel void f(global uint *p) { ++*p; }");
        std::stop_source stop;
        QSet<double> seen;
        const auto result = m_rig.renderer.render(m_rig.request(m_source, {id}), stop.get_token(), [&](double done) {
            if ((seen << done).size() == 5)
                stop.request_stop();
        });
        QVERIFY(!result);
        QCOMPARE(result.error().kind, Error::Kind::Canceled);
        QVERIFY(m_rig.renderer.workerProcessId() != 0);
    }

    void badBindingIsExplained_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *name, const QByteArray &more, const char *message) {
            QTest::newRow(name) << more + "'arguments': [{'pixels': 'output', 'type': 'uint'}]" << message;
        };
        row("ragged", "'global': 10, 'local': 4,", "the global size 10 is not a multiple of the local size 4");
        row("huge group", "'global': 65536, 'local': 65536,", "a work-group of 65536 is larger than");
        row("no work", "'global': 0,", "a global size is 0, and must be from 1");
        row("endless", "'repeat': 1e9,", "\"repeat\" is 1000000000, and must be from 0 to 1000000");
        row("huge buffer", "'buffers': {'b': {'type': 'float', 'count': 1e15}},", "the count of buffer \"b\" is");
        row("long list", "'buffers': {'b': {'type': 'float', 'count': 1e5, 'show': 'numbers'}},",
            "past the limit of 65536 numbers");
        row("two results", "'buffers': {'b': {'type': 'float', 'count': 1, 'show': 'gray'}},",
            "plugin.json:1: pass 1: a pass has one result");
        row("type", "'buffers': {'b': {'type': 'flaot', 'count': 1}},",
            "unknown type \"flaot\"; did you mean \"float\"?");
        row("feed", "'feed': 'input',", "\"feed\" names a picture that is bound in the same way");
    }

    void badBindingIsExplained()
    {
        QFETCH(QByteArray, members);
        QFETCH(QString, message);
        const QString id = plugin("", members, "kernel void f(global uint *p) {}");
        const Result<Image> result =
            m_rig.catalog.parseStep(id).and_then([&](const Step &) { return m_rig.apply(m_source, {id}); });
        QVERIFY(!result);
        QVERIFY2(result.error().message.contains(message), qPrintable(result.error().message));
    }

private:
    /// The manifest's parts are written with ' for ".
    QString plugin(const QByteArray &members, const QByteArray &ofPass, const QByteArray &source)
    {
        QByteArray json =
            members + "'passes': [{'kind': 'kernel', 'source': 'filter.cl', 'function': 'f', " + ofPass + "}]";
        return m_rig.plugin("bound", json.replace('\'', '"'), source);
    }

    Rig m_rig;
    Image m_source = testPicture({37, 23});
};

QTEST_GUILESS_MAIN(TestBindings)
#include "tst_bindings.moc"
