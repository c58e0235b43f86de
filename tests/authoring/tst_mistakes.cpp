// Each usual mistake explains itself, and good code is left in peace.

#include "authoring/mistakes.h"
#include "source/compilerlog.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

QByteArray onImages(const QByteArray &body, const QByteArray &filter = "NEAREST")
{
    return "const sampler_t s = CLK_FILTER_" + filter
           + ";\nkernel void f(read_only image2d_t in, write_only image2d_t out)\n"
             "{ int2 at = {get_global_id(0), get_global_id(1)}; float4 p = read_imagef(in, s, at);\n"
           + body + " }";
}

QByteArray onBytes(const QByteArray &body)
{
    return "kernel void f(global const uchar4 *in, global uchar4 *out)\n{ int i = get_global_id(0); uchar4 p = in[i];\n"
           + body + " }";
}

} // namespace

class TestMistakes : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void mistakeIsExplained_data()
    {
        QTest::addColumn<QByteArray>("pass");
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char *name, const QByteArray &source, const char *expected,
                            const QByteArray &pass = {}) { QTest::newRow(name) << pass << source << expected; };
        row("empty kernel", onImages(""), "never wrote a pixel");
        row("half", onBytes("if (i < get_global_size(0) / 2) out[i] = p;"), "never wrote 50% of the pixels");
        row("no alpha", onBytes("out[i].x = p.x; out[i].y = p.y; out[i].z = p.z;"), "never alpha");
        row("transparent", onImages("write_imagef(out, at, (float4)(p.xyz, 0));"), "all transparent; alpha is");
        row("black", onImages("write_imagef(out, at, (float4)(p.xyz * (1 / 3), 1));"), "all black");
        row("level", onImages("write_imagef(out, at, (float4)((float3)(p.x > 128), 1));"),
            "kernel.cl:4: 128 looks like an 8-bit level");
        row("levels out", onImages("write_imagef(out, at, p * 255);"), "written for 0 to 255");
        row("NaN", onImages("write_imagef(out, at, (float4)(sqrt(p.xyz - 0.5f), 1));"), "NaN or infinite");
        row("linear", onImages("write_imagef(out, at, p);", "LINEAR"), "kernel.cl:3: a linear sampler is undefined");
        row("mixed", onImages("if (read_imageui(in, s, at).x != 1) write_imagef(out, at, p);"),
            "both read_imagef and read_imageui");
        row("swapped", onImages("p.xyz = 0.299f * p.z + 0.587f * p.y + 0.114f * p.x; write_imagef(out, at, p);"),
            "try order=bgra");
        row("swapped bytes", onBytes("p.xyz = (uchar)(p.x * 0.2126f + p.y * 0.7152f + p.z * 0.0722f); out[i] = p;"),
            "try order=rgba");
        row("right order", onBytes("p.xyz = (uchar)(0.299f * p.z + 0.587f * p.y + 0.114f * p.x); out[i] = p;"), "");
        row("area's reach", "Pixel f(Area in, Place at, Params k) { return sample(in, 3, 0); }",
            "beyond its declared reach", "\"area\", \"reach\": 2");
        row("warp's reach", "Point f(Place at, Params k) { return xy(at.x + 40, at.y); }", "beyond its declared reach",
            "\"warp\", \"reach\": 2");
        row("within reach", "Pixel f(Area in, Place at, Params k) { return sample(in, 2, -2); }", "",
            "\"area\", \"reach\": 2");
        row("vector", "Pixel f(Pixel p, Place at, Params k)\n{ float2 v = {p.r, p.g}; p.r = v.y; return p; }",
            "filter.cl:2: on a CPU this runs pixel by pixel", "\"point\"");
        row("library", "Pixel f(Pixel p, Place at, Params k) { p.r = tanh(p.r); return p; }",
            "tanh is a call into the driver", "\"point\"");
        row("loop", "Pixel f(Pixel p, Place at, Params k) { for (int i = 0; i < k.n; ++i) p.r *= p.g; return p; }",
            "depends on \"n\"", "\"point\"");
        row("wide branching loop",
            "Pixel f(Area in, Place at, Params k) { Pixel p = sample(in, 0, 0);\n"
            "for (int x = -8; x <= 8; ++x) { if (sample(in, x, 0).r > p.r) p.r = sample(in, x, 0).r; } return p; }",
            "filter.cl:2: on a CPU this runs pixel by pixel", "\"area\", \"reach\": 8");
    }

    void mistakeIsExplained()
    {
        QFETCH(QByteArray, pass);
        QFETCH(QByteArray, source);
        QFETCH(QString, expected);
        const QTemporaryDir folder;
        const QString id =
            pass.isEmpty()
                ? writeFile(folder.filePath("kernel.cl"), source)
                : m_rig.plugin(
                    "faulty",
                    "\"parameters\": [{\"id\": \"n\", \"type\": \"int\", \"min\": 0, \"max\": 5, \"default\": 2}],"
                    "\"passes\": [{\"source\": \"filter.cl\", \"function\": \"f\", \"kind\": "
                        + pass + "}]",
                    source);
        const RenderRequest request = m_rig.request(testPicture({300, 100}), {"invert", id});
        QStringList messages;
        for (const Mistake &mistake : mistakesInSource(*request.filters[request.recipe.steps[1].filter])
                                          + mistakesInResult(m_rig.renderer, request, stepId(1)))
            messages << mistake.message();
        QVERIFY2(expected.isEmpty() ? messages.isEmpty() : messages.value(0).contains(expected),
                 qPrintable(messages.join('\n')));
    }

    void theSourceCanBeSearchedAlone()
    {
        const QTemporaryDir folder;
        const QString id = writeFile(folder.filePath("kernel.cl"), onImages("", "LINEAR"));
        const RenderRequest request = m_rig.request(testPicture({30, 10}), {id});
        QCOMPARE(findMistakes(m_rig.renderer, request).size(), 2);
        const QList<Mistake> inSource = findMistakes(m_rig.renderer, request, {}, Search::Source);
        QCOMPARE(inSource.size(), 1);
        QVERIFY(inSource.first().text.contains("a linear sampler is undefined"));
    }

    void bothCompilersErrorsLeadToTheAuthorsLine()
    {
        const QList<CompilerMessage> errors =
            compilerErrors("warning: a/f.cl:1:1: unused\n"
                           "error: a/f.cl:3:12 <Spelling=x:1:1>: no member in 'pk0_Params'\n"
                           "b c/g.cl:40:5: error: call to '_cl_pow' is ambiguous\n");
        QCOMPARE(errors.size(), 2);
        QCOMPARE(std::tie(errors[0].file, errors[0].line, errors[0].column, errors[0].text),
                 std::tuple("a/f.cl", 3, 12, "no member in 'Params'"));
        QCOMPARE(std::tie(errors[1].file, errors[1].line, errors[1].text),
                 std::tuple("b c/g.cl", 40, "call to 'pow' is ambiguous"));
    }

    void placesAreFoundWhereTheCompilerIgnoresThem()
    {
        const QString source = "#define A 1\n#line 1 \"a/f.cl\"\none\n#line 7 \"a/g.h\"\nseven\neight\n";
        QCOMPARE(applyLineDirectives("<kernel>:6:2: error: x\n<kernel>:3:1: note: y\n<kernel>:1:1: z", source),
                 "a/g.h:8:2: error: x\na/f.cl:1:1: note: y\n<kernel>:1:1: z");
    }

    void eachPassCanBeSeenWithItsProgram()
    {
        const Image source = testPicture({64, 48});
        RenderRequest request = m_rig.request(source, {"unsharp-mask:sigma=2,opacity=0.5", "invert"});
        request.inspection = {.step = stepId(0), .pass = 0, .sources = true};
        PK_GET(blurred, m_rig.renderer.render(request));
        PK_GET(expected, m_rig.apply(source, {"gaussian-blur:sigma=2"}));
        PK_COMPARE_PICTURES(blurred.image, expected, 1);
        QVERIFY(blurred.sources.last().text.contains("pk_main"));
    }

private:
    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestMistakes)
#include "tst_mistakes.moc"
