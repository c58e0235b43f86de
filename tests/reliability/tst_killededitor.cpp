// An editor is killed in the middle of saving an edit, and the next one finds the old edit or the new one, whole.

#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QApplication>
#include <QDir>
#include <QProcess>
#include <QTest>

#include <atomic>
#include <csignal>

#include <sys/syscall.h>
#include <unistd.h>

using namespace pixkiln;

namespace {

std::atomic<int> syncsUntilKill = -1;

/// The editor to be killed. It saves an edit of one step, then dies at a sync of the save that adds a second.
void editUntilKilled(const QString &photo, int fatalSync)
{
    testkit::Driver app;
    app.start({photo});
    app.trigger("sidecars");
    app.addFilter("invert");
    app.waitUntilSaved();
    syncsUntilKill = fatalSync;
    app.addFilter("grayscale");
    app.waitUntilSaved();
}

} // namespace

/// Stands in for the C library's, in the test kit too. A save syncs the new file, renames it, and syncs the folder.
extern "C" int fsync(int fd)
{
    if (--syncsUntilKill == 0)
        ::kill(::getpid(), SIGKILL);
    return int(::syscall(SYS_fsync, fd));
}

class KilledEditorTest : public QObject
{
    Q_OBJECT

private Q_SLOTS:
    void theEditIsWhole_data()
    {
        QTest::addColumn<int>("fatalSync");
        QTest::addColumn<QStringList>("steps");
        QTest::newRow("before the rename") << 1 << QStringList{"Invert"};
        QTest::newRow("after the rename") << 2 << QStringList{"Invert", "Grayscale"};
    }

    void theEditIsWhole()
    {
        QFETCH(int, fatalSync);
        QFETCH(QStringList, steps);
        testkit::Driver app;
        const QString photo = test::writeFile(
            app.path("photos/a.png"), test::readFile(test::sourcePath("tests/compatibility/format1/photo.png")));

        QProcess editor;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("TMPDIR", app.path()); // It cannot clear up after itself.
        editor.setProcessEnvironment(environment);
        editor.start(QCoreApplication::applicationFilePath(), {"--edit", photo, QString::number(fatalSync)});
        QVERIFY(editor.waitForFinished(-1));
        QVERIFY2(editor.exitStatus() == QProcess::CrashExit && editor.exitCode() == SIGKILL,
                 editor.readAllStandardError());

        QCOMPARE(QDir(app.path("photos")).entryList(QDir::Files | QDir::Hidden),
                 QStringList({"a.png", "a.png.pixkiln.json"}));
        app.start({photo});
        app.waitForPicture();
        QCOMPARE(app.stepNames(), steps);
        QCOMPARE(app.messages(), {});
    }
};

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    const QStringList words = QApplication::arguments();
    if (words.value(1) == u"--edit") {
        editUntilKilled(words.value(2), words.value(3).toInt());
        return 0;
    }
    KilledEditorTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "tst_killededitor.moc"
