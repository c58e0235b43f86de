// How the files of a batch are named.

#include "formats/outputnames.h"
#include "support/support.h"

#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class OutputNamesTest : public QObject
{
    Q_OBJECT

    static QStringList names(const QStringList &paths, const OutputNaming &naming)
    {
        QList<BatchInput> inputs;
        for (const QString &input : paths)
            inputs.append({input});
        const auto outputs = nameOutputs(inputs, naming);
        if (!outputs)
            return {outputs.error().message};
        QStringList result;
        for (const BatchOutput &output : *outputs)
            result.append(output.path);
        return result;
    }

private Q_SLOTS:
    void outputsAreNamedByThePattern()
    {
        QCOMPARE(names({"in/IMG_1.JPG", "in/b.v2.heic", "in/c.gif", "in/scan 1.5"}, {"out"}),
                 (QStringList{"out/IMG_1.JPG", "out/b.v2.jpg", "out/c.png", "out/scan 1.5.png"}));
        QCOMPARE(names({"in/{n}.jpg", "in/%1.png"}, {"out/", "{folder}/{n:3} {{{name}}} {ext}", FileFormat::WebP}),
                 (QStringList{"out/in/001 {{n}} jpg.webp", "out/in/002 {%1} png.webp"}));
        QCOMPARE(names({"a.jpg"}, {"out", "{name}-small.png"}), QStringList("out/a-small.png"));
        QCOMPARE(names({"a.jpg"}, {"out", "{name}-small.{ext}"}), QStringList("out/a-small.jpg"));
    }

    void badPatternsAndCollisionsAreRefused()
    {
        QVERIFY(names({"a.jpg"}, {"out", "{nmae}"})[0].endsWith(R"(unknown field "nmae"; did you mean "name"?)"));
        QVERIFY(names({"a.jpg"}, {"out", "{name"})[0].contains("brace"));
        QVERIFY(names({"a.jpg"}, {"out", "../{name}"})[0].contains("inside the output folder"));
        QVERIFY(names({"a.png", "A.tif"}, {.folder = "out", .format = FileFormat::Jpeg})[0].startsWith(
            "a.png and A.tif would both be written to out/A.jpg"));
        const QTemporaryDir folder;
        const QStringList numbered{writeFile(folder.filePath("2.jpg"), ""), writeFile(folder.filePath("1.jpg"), "")};
        QVERIFY(names(numbered, {folder.path(), "{n}"})[0].contains("would replace another input"));
    }
};

QTEST_GUILESS_MAIN(OutputNamesTest)
#include "tst_outputnames.moc"
