// Kernels from elsewhere run unchanged.

#include "authoring/mistakes.h"
#include "catalog/barekernel.h"
#include "core/recipe/recipejson.h"
#include "support/reference.h"
#include "support/rig.h"

#include <QTest>

using namespace pixkiln;
using namespace pixkiln::reference;
using namespace pixkiln::test;

class TestBareKernels : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void eachStyleScalesRed_data()
    {
        QTest::addColumn<QString>("path");
        for (const QFileInfo &file : QDir(sourcePath("tests/authoring/kernels")).entryInfoList({"*.cl"}))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void eachStyleScalesRed()
    {
        QFETCH(QString, path);
        const RenderRequest request = m_rig.request(m_source, {path + ":gain=0.5"});
        PK_GET(result, m_rig.render(request));
        PK_COMPARE_PICTURES(result, scaled(&Color::r), 1);
        QStringList said;
        for (const Mistake &mistake : findMistakes(m_rig.renderer, request))
            said << mistake.text.section(';', 0, 0);
        QCOMPARE(said, path.contains("uint-in-place") ? QStringList{"only \"f\" runs"} : QStringList());

        const bool hasBytes = path.contains("/uchar") || path.contains("/uint");
        PK_GET(swapped, m_rig.apply(m_source, {path + ":gain=0.5,order=" + (hasBytes ? "rgba" : "bgra")}));
        PK_COMPARE_PICTURES(swapped, scaled(&Color::b), 1);
    }

    void outputAloneStartsTransparent()
    {
        PK_GET(result,
               m_rig.apply(m_source, {kernel("kernel void f(global uint *p, int width) { if (get_global_id(1) > 0) "
                                             "p[get_global_id(1) * width + get_global_id(0)] = 0x80ff4000; }")}));
        QCOMPARE(result.pixel(20, 0).a, 0);
        QCOMPARE(result.pixel(20, 1).toText(), "#ff400080");
    }

    void readingJustBeyondABufferFindsZeros()
    {
        PK_GET(result,
               m_rig.apply(m_source, {kernel("kernel void f(global const uint *in, global uint *out, int width) "
                                             "{ int i = get_global_id(0); out[i] = in[i - 3 * width]; }")}));
        QCOMPARE(result.pixel(20, 2).a, 0);
        QCOMPARE(result.pixel(20, 13), m_source.pixel(20, 10));
    }

    void namesOfTheStepAndOfExpressionsCanBeArguments()
    {
        const QString path = kernel("kernel void f(global float4 *out, float scale, float opacity, uchar _n2) "
                                    "{ out[get_global_id(0)] = (float4)(scale, opacity, _n2 / 255.f, 1); }");
        PK_GET(result, m_rig.apply(m_source, {path + ":scale=0.2,opacity_value=0.4,n2=7"}));
        QCOMPARE(result.pixel(0, 0).toText(), "#336607");
    }

    void webPageDamageIsRepairedAndLinesStay()
    {
        writeFile(m_folder.filePath("half.h"), "#define HALF 0.5");
        const QString source = "#include \u201chalf.h\u201d\n"
                               "kernel\u00a0void f(global const float4 *in, global write_only float4 *out)\n"
                               "{ // \u201cas it was\u201d\n"
                               "    float4 p = in[get_\u200bglobal_id(0)];\n"
                               "    p.x = pow(p.x, 1.0) \u2013 p.x * HALF;\n"
                               "    out[get_global_id(0)] = p;\n}\n";
        const RenderRequest request = m_rig.request(m_source, {kernel(source.toUtf8())});
        PK_GET(result, m_rig.render(request));
        PK_COMPARE_PICTURES(result, scaled(&Color::r), 1);
        QStringList remarks;
        for (const Mistake &mistake : findMistakes(m_rig.renderer, request))
            remarks << QString::number(mistake.line) + ' ' + mistake.text.section(' ', 0, 0);
        QCOMPARE(remarks,
                 QStringList({"1 curly", "2 non-breaking", "4 zero-width", "5 dashes", "2 write_only", "5 double"}));

        const Result<Image> broken = m_rig.apply(m_source, {kernel(source.toUtf8().replace("= p;", "= q;"))});
        QVERIFY(!broken);
        QVERIFY2(broken.error().message.contains("kernel.cl:6: use of undeclared identifier 'q'"),
                 qPrintable(broken.error().message));
    }

    void whatCannotBeGuessedIsNamedWithItsEntry_data()
    {
        QTest::addColumn<QByteArray>("argument");
        QTest::addColumn<QString>("entry");
        QTest::newRow("local") << QByteArray("local int *odd") << "{\"local\": 256, \"type\": \"int\"}";
        QTest::newRow("array") << QByteArray("constant float *odd") << "{\"array\": [";
        QTest::newRow("scratch") << QByteArray("global float *odd") << "{\"buffer\": \"odd\"}";
        QTest::newRow("vector") << QByteArray("float3 odd") << "{\"float3\": [0, 0, 0]}";
        QTest::newRow("struct") << QByteArray("struct S odd") << "{\"struct\": [";
        QTest::newRow("volume") << QByteArray("read_only image3d_t odd") << "{\"volume\": \"odd\"}";
        QTest::newRow("second picture") << QByteArray("read_only image2d_t odd") << "{\"image\": \"odd\"";
    }

    void whatCannotBeGuessedIsNamedWithItsEntry()
    {
        QFETCH(QByteArray, argument);
        QFETCH(QString, entry);
        const QString path =
            kernel("kernel void f(read_only image2d_t in, write_only image2d_t out,\n" + argument + ") {}");
        const Result<Step> step = m_rig.catalog.parseStep(path);
        QVERIFY(!step);
        QVERIFY2(step.error().message.startsWith("kernel.cl:2: cannot guess argument \"odd\""),
                 qPrintable(step.error().message));
        QVERIFY2(step.error().message.contains(entry), qPrintable(step.error().message));

        // The manifest with that entry is one to start from.
        const QTemporaryDir imported;
        PK_GET(bare, readBareKernel(path));
        PK_VERIFY(writeBareKernel(bare, imported.path()));
        PK_VERIFY(loadPlugin(imported.path()));
        QVERIFY(!writeBareKernel(bare, imported.path()));
    }

    void recipeKeepsThePathAndTheOrder()
    {
        const QString path = sourcePath("tests/authoring/kernels/image-floats.cl");
        const Recipe recipe = m_rig.request(m_source, {path + ":order=bgra"}).recipe;
        PK_GET(read, parseRecipe(recipeText(recipe), "r.json", m_rig.catalog.filters()));
        QCOMPARE(read.steps[0].filter, path);
        QCOMPARE(read.steps[0].order, ChannelOrder::Bgra);
    }

private:
    QString kernel(const QByteArray &source) { return writeFile(m_folder.filePath("kernel.cl"), source); }

    Image scaled(double Color::*channel) const
    {
        return Picture(m_source).mapped([&](Color c) { return c.*channel /= 2, c; }).toImage();
    }

    Rig m_rig;
    QTemporaryDir m_folder;
    Image m_source = testPicture({37, 23}, Depth::Bits8, Alpha::Varied, 3);
};

QTEST_GUILESS_MAIN(TestBareKernels)
#include "tst_barekernels.moc"
