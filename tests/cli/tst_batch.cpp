#include "program.h"

#include <QFileSystemWatcher>
#include <QSignalSpy>

#include <csignal>

using namespace pixkiln;
using namespace pixkiln::test;

class BatchTest : public ProgramTest
{
    Q_OBJECT

    void saveCopies(int count, QSize size) const
    {
        savePicture("in/0.png", size);
        for (int index = 1; index < count; ++index)
            QVERIFY(QFile::link("0.png", path(QString("in/%1.png").arg(index))));
    }

private Q_SLOTS:
    void init() { enterNewFolder(); }

    void folderKeepsItsShapeAndEachPictureItsPixels()
    {
        const QStringList names{"a, b [1].png", "sub/100%.png", "sub/deep/写真.png", "z.png"};
        for (int index = 0; index < names.size(); ++index)
            saveFlat("in/" + names[index], qRgb(index, 0, 0));
        writeFile(path("in/notes.txt"), "not a picture");

        const Outcome outcome = pixkiln("apply in -o out/ --recursive -f invert");
        PK_SUCCEEDS(outcome);
        QVERIFY2(outcome.messages.contains(QRegularExpression(
                     "^pixkiln: 4 of 4 pictures written in [0-9:]+; 1 other file or folder passed over\n$")),
                 qPrintable(outcome.messages));
        QCOMPARE(files("out"), names);
        for (int index = 0; index < names.size(); ++index)
            QCOMPARE(read("out/" + names[index]).pixel(0, 0), qRgb(255 - index, 255, 255));

        PK_SUCCEEDS(pixkiln("apply in/ -o flat/ --format webp --name '{n:2}-{name}'"));
        QCOMPARE(files("flat"), (QStringList{"01-a, b [1].webp", "02-z.webp"}));
    }

    void autoChoosesForEachPictureBeforeTheOtherSteps()
    {
        saveFlat("in/dark.png", qRgb(50, 50, 50));
        saveFlat("in/good.png", qRgb(150, 150, 150));
        PK_SUCCEEDS(pixkiln("apply in -o out/ --auto -f invert"));
        QVERIFY(qRed(read("out/dark.png").pixel(0, 0)) < 255 - 100);
        QVERIFY(std::abs(qRed(read("out/good.png").pixel(0, 0)) - (255 - 150)) < 40);
    }

    void lightroomPresetIsAStep()
    {
        saveFlat("a.png", qRgb(200, 50, 50));
        writeFile(path("Mono.xmp"), "<d xmlns:crs='http://ns.adobe.com/camera-raw-settings/1.0/' "
                                    "crs:Saturation='-100' crs:RedHue='5'/>");
        const Outcome outcome = pixkiln("apply a.png -o b.png -f Mono.xmp");
        PK_SUCCEEDS(outcome);
        PK_MENTIONS(outcome.messages, "no exact match; left out: RedHue");
        QVERIFY(read("b.png").isGrayscale());
    }

    void pictureThatCannotBeReachedIsNamed()
    {
        savePicture("in/good.png");
        const Outcome outcome = shell("e=$(printf '\\351'); cp in/good.png in/caf$e.png; ln -s gone.png in/link.png; "
                                      "mkdir in/${e}t$e; cp in/good.png in/${e}t$e; "
                                      "pixkiln apply in -r -o out/; status=$?; rm -r in; exit $status");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, "in/caf\ufffd.png: its name is not valid UTF-8; rename it");
        PK_MENTIONS(outcome.messages, "in/\ufffdt\ufffd/good.png: its name is not valid UTF-8");
        PK_MENTIONS(outcome.messages, "in/link.png: this link leads to no file");
        PK_MENTIONS(outcome.messages, "1 of 4 pictures written");
        PK_MENTIONS(outcome.messages, ", 3 failed");
        QCOMPARE(files("out"), QStringList("good.png"));
    }

    void readablePartIsWrittenOnlyOnRequest()
    {
        savePicture("whole.png", {400, 300});
        const QByteArray bytes = readFile(path("whole.png"));
        writeFile(path("cut.png"), bytes.first(bytes.size() / 2));
        const Outcome refused = pixkiln("apply cut.png -o out.png");
        QCOMPARE(refused.status, 1);
        PK_MENTIONS(refused.messages, "--readable-part");
        const Outcome outcome = pixkiln("apply cut.png -o out.png --readable-part");
        PK_SUCCEEDS(outcome);
        PK_MENTIONS(outcome.messages, "only its readable part");
        QCOMPARE(read("out.png").pixel(9, 9), read("whole.png").pixel(9, 9));
    }

    void drawingsAreMadeAtTheSizeAskedFor()
    {
        writeFile(path("in/logo.svg"), "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 20'/>");
        PK_SUCCEEDS(pixkiln("apply in -o own/"));
        QCOMPARE(read("own/logo.png").size(), QSize(40, 20));
        PK_SUCCEEDS(pixkiln("apply in -o long/ --long-side 300"));
        QCOMPARE(read("long/logo.png").size(), QSize(300, 150));
        PK_SUCCEEDS(pixkiln("apply in -o cropped/ --svg-size 400 -f crop:x=100"));
        QCOMPARE(read("cropped/logo.png").size(), QSize(300, 200));
    }

    void earlierResultsAreNotTakenForInputs()
    {
        savePicture("in/a.png");
        PK_SUCCEEDS(shell("for run in 1 2; do pixkiln apply in -r -o in/web/ || exit; done"));
        QCOMPARE(files("in"), (QStringList{"a.png", "web/a.png"}));
    }

    void badFileIsReportedAndTheRestGoOn()
    {
        for (const char *name : {"in/a.jpg", "in/c.jpg", "in/e.jpg"})
            savePicture(name, {200, 200});
        writeFile(path("in/b.jpg"), readFile(path("in/a.jpg")).first(3000));
        writeFile(path("in/d.jpg"), "");
        const Outcome outcome = pixkiln("apply in gone.jpg -o out/ -f invert");
        QCOMPARE(outcome.status, 1);
        for (const char *part : {"in/b.jpg: the JPEG file is truncated", "in/d.jpg: the file is empty",
                                 "gone.jpg: No such file", "3 of 6 pictures written", "3 failed"})
            PK_MENTIONS(outcome.messages, part);
        QCOMPARE(files("out"), (QStringList{"a.jpg", "c.jpg", "e.jpg"}));
    }

    void causeThatFailsEveryFileIsToldOnce()
    {
        saveCopies(12, {8, 8});
        writeFile(path("bad/filter.cl"), "Pixel bad(Pixel p, Place at, Params k) { return nonsense; }");
        writeFile(path("bad/plugin.json"), R"({"format": 1, "id": "test.bad", "version": "1.0.0", "name": "Bad",
            "category": "Test", "description": "None.", "passes": [{"kind": "point", "source": "filter.cl", "function": "bad"}]})");
        const Outcome outcome = pixkiln("apply in -o out/ -f ./bad");
        QCOMPARE(outcome.status, 1);
        PK_MENTIONS(outcome.messages, "1 failed, 11 not done");
        QCOMPARE(files("out"), QStringList());
    }

    void twoInputsNeverLandOnOneName()
    {
        savePicture("x/a.png");
        savePicture("y/a.png");
        const Outcome outcome = pixkiln("apply x y -o out/");
        QCOMPARE(outcome.status, 2);
        PK_MENTIONS(outcome.messages, "x/a.png and y/a.png would both be written to out/a.png");
        QVERIFY(!QFile::exists(path("out")));
        PK_SUCCEEDS(pixkiln("apply x y -o out/ --name '{folder}-{name}'"));
        QCOMPARE(files("out"), (QStringList{"x-a.png", "y-a.png"}));
    }

    void existingOutputsCanBeSkipped()
    {
        saveCopies(3, {8, 8});
        writeFile(path("out/1.png"), "kept");
        const Outcome outcome = pixkiln("apply in -o out --skip-existing");
        PK_SUCCEEDS(outcome);
        PK_MENTIONS(outcome.messages, "1 skipped");
        QCOMPARE(readFile(path("out/1.png")), "kept");
        QCOMPARE(read("out/2.png"), read("in/0.png"));
    }

    void terminalShowsProgressWithTimeLeft()
    {
        saveCopies(4, {8, 8});
        const Outcome outcome = shell("script -qec 'pixkiln apply in -o out/' /dev/null");
        PK_SUCCEEDS(outcome);
        PK_MENTIONS(outcome.out, QRegularExpression(R"(50%  2 of 4 files  \d+:\d\d left)"));
    }

    void thousandFilesNeedNoMoreDescriptorsThanAFew()
    {
        // Each picture in memory holds a descriptor, in both processes, so any that was kept would show.
        saveCopies(1000, {16, 16});
        PK_SUCCEEDS(shell("ulimit -n 64; pixkiln apply in -o out/ -f invert"));
        QCOMPARE(files("out").size(), 1000);
    }

    void signalLeavesNoPartialFile_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("Ctrl+C") << SIGINT;
        QTest::newRow("terminate") << SIGTERM;
        QTest::newRow("kill") << SIGKILL;
    }

    void signalLeavesNoPartialFile()
    {
        QFETCH(int, number);
        constexpr int count = 300;
        saveCopies(count, {900, 700});
        PK_SUCCEEDS(pixkiln("apply in/0.png -o whole.png -f invert"));
        QDir().mkpath(path("out"));
        QFileSystemWatcher watcher({path("out")});
        QSignalSpy changes(&watcher, &QFileSystemWatcher::directoryChanged);
        QProcess process;
        start(process, "exec env --default-signal pixkiln apply in -o out/ -f invert");
        QVERIFY(changes.wait(600'000));
        kill(pid_t(process.processId()), number);
        QVERIFY(process.waitForFinished(-1));

        QCOMPARE(process.exitStatus(), QProcess::CrashExit);
        QCOMPARE_LT(files("out").size(), count);
        for (const QString &name : files("out")) {
            QCOMPARE(readFile(path("out/" + name)), readFile(path("whole.png")));
            QVERIFY(number == SIGKILL || !name.startsWith('.'));
        }
    }

    void killDuringAnExportLeavesEachOldFileOrItsWholeSuccessor()
    {
        constexpr int count = 100;
        saveCopies(count, {900, 700});
        PK_SUCCEEDS(pixkiln("apply in/0.png -o whole.png"));
        for (const QString &name : files("in"))
            writeFile(path("out/" + name), "old");
        QFileSystemWatcher watcher({path("out")});
        QSignalSpy changes(&watcher, &QFileSystemWatcher::directoryChanged);
        QProcess process;
        start(process, "exec pixkiln apply in -o out/");
        QVERIFY(changes.wait(600'000));
        process.kill();
        QVERIFY(process.waitForFinished(-1));

        int old = 0;
        for (const QString &name : files("in")) {
            const QByteArray content = readFile(path("out/" + name));
            old += content == "old";
            QVERIFY2(content == "old" || content == readFile(path("whole.png")), qPrintable(name));
        }
        QCOMPARE_GT(old, 0);
    }

    void documentedParallelLineSharesOneNewCache()
    {
        const QStringList lines = QString(readFile(sourcePath("docs/command-line.md")))
                                      .split('\n')
                                      .filter(QRegularExpression("^parallel -j2"));
        QCOMPARE(lines.size(), 1);
        for (int index = 0; index < 6; ++index)
            saveFlat(QString("photos/shot %1.jpg").arg(index), qRgb(40, 40, 40));
        writeFile(path("look.json"), R"({"format": 1, "steps": [{"filter": "invert"}]})");
        // Both jobs get the one device that every machine has.
        const QString line = QString(lines[0]).replace("{%} - 1", "{%} * 0");
        PK_SUCCEEDS(shell("export XDG_CACHE_HOME=$PWD/cache PARALLEL_HOME=$PWD PARALLEL_SHELL=bash; " + line));
        QCOMPARE(files("out"), files("photos"));
        for (const QString &name : files("out"))
            QCOMPARE(read("out/" + name).pixel(0, 0), qRgb(215, 215, 215));
    }
};

QTEST_GUILESS_MAIN(BatchTest)
#include "tst_batch.moc"
