// The ways in which books and forums write a kernel. Those in styles/ do what the first word of their name says.

#include "authoring/mistakes.h"
#include "authoring/trials.h"
#include "catalog/barekernel.h"
#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

class TestKernelStyles : public QObject
{
    Q_OBJECT

    Rig m_rig;
    QTemporaryDir m_folder;
    Image m_source = testPicture({37, 23}, Depth::Bits8, Alpha::Varied, 3);

    QString kernel(const QByteArray &source) { return writeFile(m_folder.filePath("kernel.cl"), source); }

    /// "invert" is of red alone, which shows the order of channels too.
    Image expected(const QString &effect) const
    {
        const Picture source(m_source);
        return Picture(source.size(),
                       [&](int x, int y) {
                           const Color c = source.at(x, y);
                           const double edge = std::hypot(source.at(x + 1, y).g - source.at(x - 1, y).g,
                                                          source.at(x, y + 1).g - source.at(x, y - 1).g);
                           return effect == "invert" ? Color{1 - c.r, c.g, c.b, c.a}
                                  : effect == "gray" ? Color{gray(c), gray(c), gray(c), c.a}
                                  : effect == "flip" ? source.at(x, source.height() - 1 - y)
                                                     : Color{edge, edge, edge, 1};
                       })
            .toImage();
    }

    QString warnings(const RenderRequest &request)
    {
        QStringList messages;
        for (const Mistake &mistake : findMistakes(m_rig.renderer, request))
            messages << mistake.message();
        return messages.join('\n');
    }

    /// Imports a kernel that has one doubt, which must mention `entry`, and renders the plugin as it is written.
    Result<Rendering> imported(const QByteArray &source, const QString &entry)
    {
        const QTemporaryDir folder;
        PK_TRY(bare, readBareKernel(kernel(source)));
        if (bare.doubts.size() != 1 || !bare.doubts.first().contains(entry))
            return fail(Error::Kind::Invalid, bare.doubts.join('\n'));
        PK_CHECK(writeBareKernel(bare, folder.path()));
        return m_rig.renderer.render(m_rig.request(m_source, {folder.path()}));
    }

private Q_SLOTS:
    void runsUnchanged_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo &file : QDir(sourcePath("tests/authoring/styles")).entryInfoList({"*.cl"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void runsUnchanged()
    {
        QFETCH(QString, path);
        const RenderRequest request = m_rig.request(m_source, {path});
        PK_GET(result, m_rig.render(request));
        PK_COMPARE_PICTURES(result, expected(QFileInfo(path).baseName().section('-', 0, 0)), 1);
        QCOMPARE(warnings(request), "");
    }

    void grayOutputAloneIsOpaque()
    {
        const QString path =
            kernel("kernel void f(global uchar *out, int w) { out[get_global_id(1) * w + get_global_id(0)] = 51; }");
        PK_GET(result, m_rig.apply(Image::create({5, 4}, Depth::Bits8).value(), {path}));
        QCOMPARE(result.pixel(4, 3).toText(), "#333333");
    }

    void markupOfAPageIsRepaired()
    {
        const RenderRequest request =
            m_rig.request(m_source, {kernel("```c\nkernel void f(global uint *p, int n)\n{ int i = get_global_id(0); "
                                            "if (i &lt; n &amp;&amp; n &gt;= 0) p[i] ^= 0xff0000; }\n```\n")});
        PK_GET(result, m_rig.render(request));
        PK_COMPARE_PICTURES(result, expected("invert"), 0);
        const QString said = warnings(request);
        QVERIFY2(said.contains("kernel.cl:1: the ```") && said.contains("kernel.cl:3: HTML"), qPrintable(said));
    }

    void kernelThatIsLeftOutIsNamed()
    {
        const QString said = warnings(
            m_rig.request(m_source, {kernel("kernel void across(global uint *p) { p[get_global_id(0)] ^= 1; }\n"
                                            "kernel void down(global uint *p) { p[get_global_id(0)] ^= 2; }")}));
        QVERIFY2(said.contains("kernel.cl:2: only \"across\" runs; for \"down\""), qPrintable(said));
    }

    void placeholderGetsAnEntry()
    {
        PK_GET(rendering, imported("kernel void f(global uint *in, global uint *out, int w) { int x = "
                                   "get_global_id(0), y = get_global_id(1);"
                                   "out[y * w + x] = in[({0} - 1 - y) * w + x]; }",
                                   "\"{0}\": \"input.height\" in the \"substitute\""));
        PK_COMPARE_PICTURES(rendering.image, expected("flip"), 0);
    }

    void sideThatMayBeOfATableIsDoubted()
    {
        PK_GET(bare, readBareKernel(kernel("kernel void f(read_only image2d_t in, write_only image2d_t out, constant "
                                           "float *mask, int size_x) { int2 at = {get_global_id(0), get_global_id(1)};"
                                           "write_imagef(out, at, read_imagef(in, at) * mask[size_x / 2]); }")));
        QVERIFY2(bare.doubts.join('\n').contains("\"size_x\" may be a side"), qPrintable(bare.doubts.join('\n')));
    }

    void structGetsAllItsMembers()
    {
        const QByteArray source = "typedef struct { float a, b; int c; float d; } Gains;\n"
                                  "kernel void f(global uint *p, Gains gains) { p[get_global_id(0)] += gains.d; }";
        PK_VERIFY(imported(source, R"({"struct": [{"float": 0}, {"float": 0}, {"int": 0}, {"float": 0}]})"));
        const RenderRequest tooShort = m_rig.request(
            m_source,
            {m_rig.plugin("short",
                          R"("passes": [{"kind": "kernel", "source": "filter.cl", "function": "f", "global": [1],
                                    "arguments": [{"pixels": "output", "type": "uint"}, {"struct": [{"float": 0}]}]}])",
                          source)});
        QVERIFY2(warnings(tooShort).contains("has 4 members, but plugin.json gives it 1"),
                 qPrintable(warnings(tooShort)));
    }

    void histogramIsNotTakenForAPicture()
    {
        PK_GET(rendering, imported("kernel void f(global const uchar4 *img, global uint *counts) { "
                                   "atomic_inc(&counts[img[get_global_id(0)].y]); }",
                                   "{\"buffer\": \"counts\"}"));
        PK_COMPARE_PICTURES(rendering.image, m_source, 0);
        QCOMPARE(rendering.readbacks.size(), 1);
        std::array<double, 256> counts{};
        for (int i = 0; i < m_source.width() * m_source.height(); ++i)
            ++counts.at(qRound(255 * m_source.pixel(i % m_source.width(), i / m_source.width()).g));
        for (int level = 0; level < 256; ++level)
            QCOMPARE(rendering.readbacks[0].values.at(level), counts.at(level));
    }

    /// As `plugin check` looks at them, and as the workshop does at a copy.
    void noBuiltInHasAMistake()
    {
        m_rig.assets = exampleAssets({40, 30});
        QStringList said;
        for (const FilterPtr &filter : m_rig.catalog.sorted()) {
            if (!filter->builtIn)
                continue;
            RenderRequest request = m_rig.request(exampleSource(*filter, trialPicture({131, 97}, true)), {filter->id});
            request.recipe = withIds({.steps = {exampleStep(*filter)}});
            for (const Mistake &mistake :
                 mistakesInSource(*filter) + mistakesInResult(m_rig.renderer, request, stepId(0)))
                said << mistake.message();
        }
        QVERIFY2(said.isEmpty(), qPrintable(said.join('\n')));
    }
};

QTEST_GUILESS_MAIN(TestKernelStyles)
#include "tst_kernelstyles.moc"
