// bench, plugin check, plugin import, and the warnings that an author gets.

#include "program.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QString smallBench = "bench --size 120x80 --rounds 2 -f invert -f gaussian-blur:sigma=2";

QByteArray kernel(const QByteArray &body, const QByteArray &more = {})
{
    return "kernel void f(global const uint *in, global uint *out" + more + ")\n{ int i = get_global_id(0); " + body
           + "; }";
}

QJsonValue named(const QJsonValue &list, const QString &key, const QString &name)
{
    for (const QJsonValue entry : list.toArray())
        if (entry[key] == name)
            return entry;
    return {};
}

} // namespace

class AuthorCommandsTest : public ProgramTest
{
    Q_OBJECT

    void savePlugin(const QString &name, const QByteArray &body) const
    {
        const QString manifest = "{'format': 1, 'id': 'test." + name
                                 + "', 'version': '1', 'name': 'Test',\n"
                                   "'passes': [{'kind': 'point', 'source': 'filter.cl', 'function': 'f'}]}";
        writeFile(path(name + "/plugin.json"), manifest.toUtf8().replace('\'', '"'));
        writeFile(path(name + "/filter.cl"), "Pixel f(Pixel p, Place at, Params k)\n{ " + body + "; return p; }");
    }
    Outcome check(const QString &arguments) const
    {
        return pixkiln("plugin check --no-speed --no-oclgrind " + arguments);
    }

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        saveFlat("in.png", qRgb(10, 100, 200));
    }

    void benchPrintsATableAndWritesItsFiles()
    {
        const Outcome outcome = pixkiln(smallBench + " --csv t.csv --trace t.json");
        PK_SUCCEEDS(outcome);
        QCOMPARE(outcome.messages, "");
        for (const char *part :
             {"120 × 80 pixels", "median of 2", "MP/s", "of copy rate", "upload", "Invert", "download"})
            PK_MENTIONS(outcome.out, part);
        QCOMPARE(files(), QStringList({"in.png", "t.csv", "t.json"}));

        const QStringList rows = QString(readFile(path("t.csv"))).trimmed().split('\n');
        QVERIFY(rows.first().startsWith("category,name,steps,ms,"));
        const qsizetype kernels = QString(outcome.out).count("\n  kernel ");
        QCOMPARE_GT(kernels, 0);
        QCOMPARE(rows.filter(QRegularExpression("^kernel,")).size(), kernels);
        QCOMPARE(named(QJsonDocument::fromJson(readFile(path("t.json")))["traceEvents"], "cat", "kernel")["ph"], "X");
    }

    void benchJsonAddsUp()
    {
        const Outcome outcome = pixkiln("bench in.png --rounds 1 -f invert -f gaussian-blur:sigma=2 --json");
        PK_SUCCEEDS(outcome);
        const QJsonDocument report = outcome.json();
        QCOMPARE(report["width"], 20);
        QCOMPARE(report["height"], 10);
        double kernelMs = 0;
        QSet<int> steps;
        for (const QJsonValue pass : report["passes"].toArray()) {
            kernelMs += pass["category"] == "kernel" ? pass["ms"].toDouble() : 0;
            for (const QJsonValue step : pass["steps"].toArray())
                steps << step.toInt();
        }
        QCOMPARE(steps, QSet<int>({0, 1}));
        QCOMPARE(kernelMs, report["kernelMs"].toDouble());
        QCOMPARE_GT(report["copyGigabytesPerSecond"].toDouble(), 0);
    }

    void raceListsEveryDeviceFastestFirst()
    {
        const Outcome outcome = shell("POCL_DEVICES='basic pthread' pixkiln " + smallBench + " --race --json");
        PK_SUCCEEDS(outcome);
        QStringList names;
        QList<double> times;
        for (const QJsonValue entry : outcome.json().array()) {
            names << entry["device"]["name"].toString();
            times << entry["medianMs"].toDouble();
        }
        QCOMPARE_GE(names.size(), 2);
        QCOMPARE(names.removeDuplicates(), 0);
        QCOMPARE_GT(times.first(), 0);
        QVERIFY(std::ranges::is_sorted(times));
    }

    void wrongUsageChangesNothing()
    {
        const QByteArray before = readFile(path("in.png"));
        for (const char *arguments : {"bench in.png --csv in.png", "bench in.png --size 9x9", "bench --rounds 0",
                                      "bench --race --device 0", "bench a.png b.png", "plugin check",
                                      "plugin check invert --all", "plugin check invret", "plugin import a.cl"}) {
            const Outcome outcome = pixkiln(arguments);
            QVERIFY2(outcome.status == 2 && outcome.out.isEmpty() && !outcome.messages.isEmpty(), arguments);
        }
        QCOMPARE(files(), QStringList{"in.png"});
        QCOMPARE(readFile(path("in.png")), before);
    }

    void checkStatusSaysWhetherAllPassed()
    {
        savePlugin("sound", "p.r = p.g");
        savePlugin("opaque", "p.a = 1");
        const Outcome sound = check("sound");
        PK_SUCCEEDS(sound);
        QVERIFY(QString(sound.out).contains(QRegularExpression("ok +tiles")));

        const Outcome both = check("sound ./opaque");
        QCOMPARE(both.status, 1);
        QVERIFY(QString(both.out).contains(QRegularExpression("test.opaque\n +FAILED +transparency")));
        PK_MENTIONS(both.out, "1 of 2 plugins passed.");

        const Outcome json = check("--plugins . test.opaque --json");
        QCOMPARE(json.status, 1);
        QCOMPARE(json.json()["plugin"], "test.opaque");
        QCOMPARE(json.json()["passed"], false);
        QCOMPARE(named(json.json()["checks"], "check", "transparency")["verdict"], "failed");
        QCOMPARE(named(json.json()["checks"], "check", "tiles")["verdict"], "passed");
    }

    void manifestThatDoesNotLoadFailsTheSchemaCheck()
    {
        savePlugin("typo", "");
        writeFile(path("typo/plugin.json"), readFile(path("typo/plugin.json")).replace("point", "pont"));
        const Outcome outcome = check("typo --json");
        QCOMPARE(outcome.status, 1);
        const QJsonValue schema = named(outcome.json()["checks"], "check", "schema");
        QCOMPARE(schema["verdict"], "failed");
        PK_MENTIONS(schema["note"].toString(), "typo/plugin.json:2: pass 1: unknown kind");
    }

    void importWritesAPluginToRefine()
    {
        writeFile(path("k.cl"), kernel("out[i] = in[i] ^ flips[1]", ", constant uint *flips"));
        const Outcome bare = pixkiln("apply in.png -o out.png -f k.cl");
        QVERIFY(bare.status != 0);
        QCOMPARE(bare.messages.count("cannot guess argument \"flips\""), 1);

        const Outcome imported = pixkiln("plugin import k.cl mine");
        PK_SUCCEEDS(imported);
        PK_MENTIONS(imported.messages, "k.cl:1: cannot guess argument \"flips\"");
        QCOMPARE(readFile(path("mine/k.cl")), readFile(path("k.cl")));
        const QByteArray refined = readFile(path("mine/plugin.json")).replace("[0, 0, 0]", "[0, 255]");
        writeFile(path("mine/plugin.json"), refined);
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png -f ./mine"));
        QCOMPARE(read("out.png").pixel(3, 3), qRgb(10, 100, 55));

        QCOMPARE(pixkiln("plugin import k.cl mine").status, 1);
        QCOMPARE(readFile(path("mine/plugin.json")), refined);
        QCOMPARE(pixkiln("plugin import missing.cl other").status, 1);
    }

    void recipeFindsAPluginAndAKernelBesideIt()
    {
        savePlugin("sound", "p.r = p.g");
        writeFile(path("look/k.cl"), kernel("out[i] = in[i] ^ 255"));
        writeFile(
            path("look/r.json"),
            QByteArray("{'format': 1, 'steps': [{'filter': '../sound'}, {'filter': 'k.cl'}]}").replace('\'', '"'));
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png --recipe look/r.json"));
        QCOMPARE(read("out.png").pixel(3, 3), qRgb(100, 100, 55));
    }

    void warningGoesToStandardErrorOnceInAJob()
    {
        writeFile(path("k.cl"), kernel(""));
        saveFlat("other.png", qRgb(1, 2, 3));
        const Outcome outcome = pixkiln("apply in.png other.png -o out/ -f k.cl");
        PK_SUCCEEDS(outcome);
        QCOMPARE(outcome.messages.count("warning: k.cl: the kernel never wrote a pixel"), 1);
        QVERIFY(!outcome.out.contains("warning"));
    }

    void builtInsDoNotWarnEvenOfBlack()
    {
        const QString folder = sourcePath("plugins/generate/fill");
        for (const QString &arguments : {QString("apply in.png -o out.png -f fill:color=#000000"),
                                         "apply in.png -o out.png -f '" + folder + ":color=#000000'",
                                         QString("compare in.png in.png -o gap.png")}) {
            const Outcome outcome = pixkiln(arguments);
            PK_SUCCEEDS(outcome);
            QCOMPARE(outcome.messages, "");
        }
    }
};

QTEST_GUILESS_MAIN(AuthorCommandsTest)
#include "tst_authorcommands.moc"
