// Each check has a faulty plugin that trips it.

#include "authoring/check.h"
#include "support/rig.h"

#include <QImage>
#include <QStandardPaths>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;

class TestCheck : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void faultTripsItsCheck_data()
    {
        QTest::addColumn<QByteArray>("pass");
        QTest::addColumn<QByteArray>("source");
        QTest::addColumn<QString>("note");
        const auto point = [](const char *check, const QByteArray &body, const char *note) {
            QTest::newRow(check) << QByteArray("'point'")
                                 << "Pixel f(Pixel p, Place at, Params k) { " + body + "; return p; }" << note;
        };
        const auto kernel = [](const char *name, const QByteArray &body, const char *note,
                               const QByteArray &more = {}) {
            QTest::newRow(name)
                << "'kernel', 'arguments': [{'pixels': 'input', 'type': 'uint'}, {'pixels': 'output', 'type': 'uint'}]"
                       + more
                << "kernel void f(global uint *in, global uint *out)\n{ int i = get_global_id(1) * get_global_size(0) "
                   "+ get_global_id(0);\n"
                       + body + "; }"
                << note;
        };
        point("build", "p.r = nonsense", "filter.cl:1: use of undeclared identifier");
        point("extremes", "p.r /= k.n", "with {\"n\":0}: a value is NaN or infinite");
        point("sizes", "p.r /= at.width - 9", "at 9 × 1");
        point("transparency", "p.a = 1", "the color under transparent pixels shows");
        point("preview", "p.r = at.x / 800", "a preview at 25% is");
        point("expected", "p.g = 0", "yellow.png: the result differs (255.0 levels");
        kernel("tiles", "out[i] = 0xff000000 | get_global_id(0)", "tiles differ", ", 'reach': 1");
        kernel("repeatability", "volatile local uint left; out[i] = 0xff000000 | left++", "two runs differ");
        kernel("agreement", "out[i] = 0xff000000 | (size_t)out >> 12", " differ (");
        kernel("memory", "out[i] = in[i + 1]", "filter.cl:3: Invalid read");
        kernel("memory, race", "out[0] = in[i]", "data race");
    }

    void faultTripsItsCheck()
    {
        QFETCH(QByteArray, pass);
        QFETCH(QByteArray, source);
        QFETCH(QString, note);
        const QString name = QString(QTest::currentDataTag()).section(',', 0, 0);
        if (name == "memory" && QStandardPaths::findExecutable("oclgrind").isEmpty())
            QSKIP("needs Oclgrind");
        const QString folder = plugin(pass, source);
        PK_GET(report, check(folder, {.speed = false, .oclgrind = name == "memory"},
                             name == "agreement" ? "basic pthread" : "pthread"));
        QVERIFY(!report.passed());
        const auto result = std::ranges::find(report.results, name, &CheckResult::check);
        QVERIFY(result != report.results.end());
        QCOMPARE(result->verdict, CheckResult::Verdict::Failed);
        QVERIFY2(result->note.contains(note), qPrintable(result->note + '\n' + result->details));
    }

    void soundPluginPassesEveryCheck()
    {
        const QString folder = plugin("'point'", "Pixel f(Pixel p, Place at, Params k) { p.b *= k.n; return p; }");
        PK_GET(report, check(folder, {}, "basic pthread"));
        for (const CheckResult &result : report.results)
            QVERIFY2(result.verdict == CheckResult::Verdict::Passed || result.note.contains("install Oclgrind"),
                     qPrintable(result.check + ": " + result.note));
        QVERIFY(std::ranges::find(report.results, QString("speed"), &CheckResult::check)->note.contains("memory copy"));
        QCOMPARE(toJson(report)["passed"], true);
    }

private:
    /// With an expected picture that says that yellow stays yellow.
    QString plugin(const QByteArray &pass, const QByteArray &source)
    {
        QByteArray members = "'parameters': [{'id': 'n', 'type': 'float', 'min': 0, 'max': 2, 'default': 1}],"
                             "'passes': [{'source': 'filter.cl', 'function': 'f', 'kind': "
                             + pass + "}]";
        const QString folder = m_rig.plugin("tried", members.replace('\'', '"'), source);
        writeFile(folder + "/tests/expected.json",
                  QByteArray(
                      "{'format': 1, 'cases': [{'input': 'yellow.png', 'values': {'n': 2}, 'expected': 'yellow.png'}]}")
                      .replace('\'', '"'));
        QImage yellow(3, 2, QImage::Format_RGB32);
        yellow.fill(Qt::yellow);
        yellow.save(folder + "/tests/yellow.png");
        return folder;
    }

    static Result<CheckReport> check(const QString &folder, const Checker::Options &options,
                                     const QByteArray &poclDevices)
    {
        qputenv("POCL_DEVICES", poclDevices);
        PK_TRY(filter, loadPlugin(folder));
        PK_TRY(checker, Checker::start(options));
        return checker->check(filter, readExpectations(folder, filter));
    }

    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestCheck)
#include "tst_check.moc"
