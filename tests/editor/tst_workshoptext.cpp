#include "editor/workshop/diagnostic.h"
#include "editor/workshop/jsonedit.h"
#include "editor/workshop/parameteredit.h"
#include "editor/workshop/workshop.h"
#include "support/support.h"

#include <QJsonDocument>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;

class WorkshopTextTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void aManifestKeepsItsAuthorsLayout()
    {
        const QString text = "{ \"a\" : \"}\\\",\",\n  \"list\": [ {\"x\": 1},\n {\"x\": [2], \"y\":3 } ] }";
        const QJsonValue none(QJsonValue::Undefined);
        const auto changed = [&](const char *from, const char *to) { return QString(text).replace(from, to); };
        QCOMPARE(withMember(text, {"list", 1}, "y", 0.5), changed(":3", ":0.5"));
        QCOMPARE(withMember(text, {"list", 1}, "y", none), changed(", \"y\":3", ""));
        QCOMPARE(withMember(text, {"list", 1}, "x", none), changed("\"x\": [2], ", ""));
        QCOMPARE(withMember(text, {"list", 0}, "x", none), changed("\"x\": 1", ""));
        QCOMPARE(withMember(text, {}, "b", "\""), changed(",\n  \"list", ", \"b\": \"\\\"\",\n  \"list"));
        QCOMPARE(withMember("{}", {}, "b", true), "{\"b\": true}");
        QCOMPARE(withMember(text, {"list", 2}, "x", 1), text);
        QCOMPARE(withMember(text, {"a"}, "x", 1), text);
        QCOMPARE(withMember("{\"open", {}, "x", 1), "{\"open");
    }

    void aParametersFormerIdIsNotGivenToAnother()
    {
        const auto idAt = [](const QString &manifest, int index) {
            return QJsonDocument::fromJson(manifest.toUtf8())["parameters"][index]["id"].toString();
        };
        const QString renamed = withParameterRenamed(withNewParameter(R"({"parameters": []})", "float"), 0, "glow");
        const QString two = withNewParameter(renamed, "float");
        QCOMPARE(idAt(two, 1), "float2");
        QCOMPARE(withParameterRenamed(two, 1, "float1"), two);
        QCOMPARE(idAt(withParameterRenamed(two, 0, "float1"), 0), "float1");
    }

    void aRenamedParameterKeepsItsValueWhenAnotherIsRemoved()
    {
        Parameter glow;
        glow.id = "glow";
        glow.type = Parameter::Type::Float;
        glow.formerIds = {"float1"};
        glow.min = 0, glow.max = 1, glow.defaultValue = 0.5;
        Filter filter;
        filter.parameters = {glow};
        QCOMPARE(adaptedStep({.values = {{"float1", 0.25}, {"gone", 1}}}, filter).values,
                 QJsonObject({{"glow", 0.25}}));
    }

    void aKernelWithAnotherEndingIsSavedInItsOwnFile()
    {
        const QTemporaryDir folder;
        const QByteArray code = "kernel void copy(global const uchar4 *in, global uchar4 *out) { out[0] = in[0]; }";
        const QString file = test::writeFile(folder.filePath("copy.txt"), code);
        PluginFiles files;
        PK_VERIFY(files.open(file));
        files.setText("copy.cl", code + "// more");
        PK_VERIFY(files.save());
        QCOMPARE(test::readFile(file), code + "// more");
        QVERIFY(!QFile::exists(folder.filePath("copy.cl")));
    }

    void errorsAreFoundInTheAuthorsFiles()
    {
        const QStringList files{"filter.cl", "parts/noise.h"};
        const QString log = "error: mine/parts/noise.h:4:7: first\nmine/filter.cl:9:1: error: second\n"
                            "error: pixkiln.cl:80:2: third\n";
        QCOMPARE(diagnosticsOf({.message = "ignored", .details = log}, files),
                 QList<Diagnostic>({{true, "parts/noise.h", 4, 7, "first", log},
                                    {true, "filter.cl", 9, 1, "second", log},
                                    {true, {}, 0, 2, "third", log}}));
        QCOMPARE(diagnosticsOf({.message = "it crashed"}, files), QList<Diagnostic>({{.text = "it crashed"}}));
    }
};

QTEST_GUILESS_MAIN(WorkshopTextTest)
#include "tst_workshoptext.moc"
