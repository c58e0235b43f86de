// On the command line, a plugin's fault ends in a message that names it, and leaves files and processes as they were.

#include "cli/program.h"
#include "faults.h"
#include "support/children.h"

#include <csignal>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

const QByteArray endless = "for (volatile int i = 0; i >= 0; i &= 1) {}";

/// A process that has ended has no program, even while nobody has collected it.
bool isRunning(const QByteArray &id)
{
    return !readFile("/proc/" + id + "/cmdline").isEmpty();
}

} // namespace

class TestFaultyPlugins : public ProgramTest
{
    Q_OBJECT

private Q_SLOTS:
    void init()
    {
        enterNewFolder();
        savePicture("in.png");
        writeFile(path("out.png"), "older");
    }

    void faultIsBlamedOnItsStep_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QString>("cause");
        QTest::newRow("wild write") << QByteArray("*(volatile global int *)(size_t)(at.row * 8 + 8) = 1;")
                                    << "the worker crashed";
        QTest::newRow("endless") << endless << "no progress within the time limit";
        QTest::newRow("endless printf") << QByteArray("for (volatile int i = 0; i >= 0; i &= 1) printf(\"again\\n\");")
                                        << "no progress within the time limit";
        QTest::newRow("crashing compiler") << QByteArray("\n#pragma clang __debug crash\n") << "the compiler of";
        QTest::newRow("hanging compiler")
            << QByteArray("int hangs_the_compiler;") << "no progress within the time limit";
    }

    void faultIsBlamedOnItsStep()
    {
        QFETCH(QByteArray, body);
        QFETCH(QString, cause);
        // A crash must not be taken for a timeout because the compiler was slow.
        const QString seconds = cause.contains("time limit") ? "8" : "900";
        const Outcome outcome = shell("LD_PRELOAD='" + modulePath("faultydriver")
                                      + "' PIXKILN_FAULT='hanging compiler' exec pixkiln apply in.png -o out.png "
                                        "--timeout "
                                      + seconds + " -f saturation:amount=2 -f " + plugin(body) + " -f grayscale");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages.left(300), "test.bad: " + cause);
        QVERIFY(outcome.messages.size() < 100'000);
        QCOMPARE(files(), QStringList({"in.png", "out.png"}));
        QCOMPARE(readFile(path("out.png")), "older");
        PK_SUCCEEDS(pixkiln("apply in.png -o out.png -f grayscale"));
    }

    void floodOfPrintfIsCutShort()
    {
        const Outcome outcome = pixkiln("apply in.png -o out.png -f "
                                        + plugin("for (int i = 0; i < 200; ++i) printf(\"a line of text %d\\n\", i);"));
        PK_SUCCEEDS(outcome);
        PK_MENTIONS(outcome.messages.left(300), "a line of text");
        QVERIFY(outcome.messages.size() < 100'000);
        QCOMPARE(read("out.png"), read("in.png"));
    }

    void noWorkerOutlivesItsOwner_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("Ctrl+C") << SIGINT;
        QTest::newRow("kill -9") << SIGKILL;
    }

    void noWorkerOutlivesItsOwner()
    {
        QFETCH(int, signal);
        QProcess process;
        start(process, "exec pixkiln apply in.png -o out.png --timeout 900 -f " + plugin(endless));
        QVERIFY(process.waitForStarted());
        // The decoder, a worker for built-in filters, and one for the plugin.
        QTRY_COMPARE_WITH_TIMEOUT(childrenOf(process.processId()).size(), 3, 120'000);
        const QByteArrayList workers = childrenOf(process.processId());
        ::kill(pid_t(process.processId()), signal);
        QVERIFY(process.waitForFinished(120'000));
        QTRY_VERIFY_WITH_TIMEOUT(std::ranges::none_of(workers, isRunning), 120'000);
        QCOMPARE(files(), QStringList({"in.png", "out.png"}));
        QCOMPARE(readFile(path("out.png")), "older");
    }

private:
    QString plugin(const QByteArray &body)
    {
        return m_rig.plugin("bad", pointPass, "Pixel f(Pixel p, Place at, Params k) { " + body + " return p; }");
    }

    Rig m_rig;
};

QTEST_GUILESS_MAIN(TestFaultyPlugins)
#include "tst_faultyplugins.moc"
