// What the recorder writes for each kind of work. The test "recorded" compiles and runs a whole job.

#include "recorder/recordingrig.h"

#include <QComboBox>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace pixkiln::test;
using namespace pixkiln::testkit;

/// Finishes the recording, which must be complete, and go on after start() with the block of statements that is given.
/// PLACE stands for any place.
#define RECORDS(...)                                                                                                   \
    do {                                                                                                               \
        const Result<QString> pkSource = m_rig->finish();                                                              \
        PK_VERIFY(pkSource);                                                                                           \
        QVERIFY2(m_rig->problems.isEmpty(), qPrintable(*pkSource));                                                    \
        QVERIFY2(statementsOf(*pkSource).startsWith(QString(#__VA_ARGS__).sliced(1).chopped(1).trimmed()),             \
                 qPrintable(*pkSource));                                                                               \
    } while (false)

class RecorderTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_folder;
    std::unique_ptr<RecordingRig> m_rig;

    QString path(const QString &name) const { return m_folder->filePath(name); }
    Driver &start(const QString &name = "a.png")
    {
        if (const Result<> started = m_rig->start({path("tst_job.cpp"), {path(name)}}); !started)
            QTest::qFail(qPrintable(started.error().message), __FILE__, __LINE__);
        return m_rig->user;
    }
    static QString statementsOf(const QString &source)
    {
        return source.section(QRegularExpression("app\\.start\\(.*"), -1)
            .remove(QRegularExpression(" // .*"))
            .replace(QRegularExpression("\\{[\\d.]+, [\\d.]+\\}"), "PLACE")
            .simplified();
    }

private Q_SLOTS:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_rig = std::make_unique<RecordingRig>();
        writeScene(path("a.png"));
    }

    void cleanup() { m_rig.reset(); }

    void filtersAndValuesAreRecordedByTheirOutcome()
    {
        Driver &user = start();
        user.fill("library.search", "inver");
        user.clickRow("library.list", user.findRow("library.list", "Invert"));
        user.dragSlider("step0.opacity.slider", 0);
        user.fill("step0.opacity.value", "7");
        user.type("5");
        user.choose("step0.blend.value", "Soft light");
        user.press("Ctrl+Z");
        user.addFilter("fill");
        user.click("step1.color.swatch");
        user.enter("step1.color.dialog.value", "#102030");
        user.click("step1.color.dialog.accept");
        user.click("step1.color.eyedropper");
        user.dragOnPicture({{0.5, 0.25}});
        RECORDS({
            app.addFilter("invert");
            app.setParameter("opacity", 0);
            app.setParameter("opacity", 0.75);
            app.setParameter("blend", "soft-light");
            app.undo();
            app.addFilter("fill");
            app.setParameter("color", "#102030");
            app.click("step1.color.eyedropper");
            app.dragOnPicture({PLACE});
        });
        // The eyedropper found the sky at three quarters of its negative.
        const QColor expected(110 + (145 - 110) * 3 / 4, 160 + (95 - 160) * 3 / 4, 230 + (25 - 230) * 3 / 4);
        const QColor saved = QImage(path("tst_job/picture-1.png")).pixelColor(10, 190);
        QVERIFY(std::abs(saved.red() - expected.red()) <= 1 && std::abs(saved.blue() - expected.blue()) <= 1);
    }

    void menusAndDialogsAreRecordedByWhatWasChosen()
    {
        Driver &user = start();
        user.click("toolBar.mask");
        user.trigger("mask.gradient");
        user.enter("step0.exposure.value", "1");
        user.enter("step0.exposure.value", "-1");
        user.trigger("export");
        user.click("export.cancel");
        user.trigger("export");
        user.widget("export")->windowHandle()->close();
        user.trigger("export");
        user.enter("export.folder", path("mine"));
        user.dragSlider("export.quality.slider", 1);
        user.fill("export.name", "b");
        user.press("Return");
        user.trigger("browse");
        user.trigger("loupe");
        user.trigger("quit");
        RECORDS({
            app.trigger("mask.gradient");
            app.setParameter("exposure", -1);
            app.trigger("export");
            app.click("export.cancel");
            app.trigger("export");
            app.press("Esc");
            app.trigger("export");
            app.enter("export.folder", app.path("written-mine"));
            app.enter("export.quality", "100");
            app.fill("export.name", "b");
            app.press("Return");
            QCOMPARE(app.waitForExport().size(), 1);
            app.trigger("browse");
            app.trigger("loupe");
        });
    }

    void commandsFromTheSearchAndPanningAreRecorded()
    {
        Driver &user = start();
        user.trigger("filter/invert");
        user.press("Ctrl+K");
        user.type("clipping");
        user.clickRow("library.list", 0);
        user.hold("Space");
        user.holdButton();
        user.dragOnPicture({{0.5, 0.5}, {0.6, 0.6}});
        user.release("Space");
        user.releaseButton();
        user.press("Space");
        user.dragOnPicture({{0.3, 0.3}});
        RECORDS({
            app.addFilter("invert");
            app.trigger("clipping");
            app.focus("canvas");
            app.hold("Space");
            app.dragOnPicture({PLACE, PLACE});
            app.release("Space");
            app.dragOnPicture({PLACE});
        });
    }

    void aLookThatReplacesAnotherDoesSoInTheTestToo()
    {
        Driver &user = start();
        for (const char *look : {"Matte", "Pastel"}) {
            user.fill("library.search", look);
            user.clickRow("library.list", user.findRow("library.list", look));
        }
        RECORDS({
            app.addFilter("Matte");
            app.fill("library.search", "Pastel");
            app.clickRow("library.list", app.findRow("library.list", "Pastel"));
        });
    }

    void stepsAreSelectedSwitchedAndMoved()
    {
        Driver &user = start();
        user.addFilter("invert");
        user.addFilter("gamma");
        user.selectStep(0);
        user.setStepEnabled(1, false);
        user.moveStep(1, 0);
        user.click("step0.mask.add");
        user.press("Esc");
        user.rightClickRow("steps.list", 1);
        user.trigger("duplicateStep");
        user.doubleClickRow("steps.list", 2);
        user.type("Say \"again\"");
        user.press("Return");
        RECORDS({
            app.addFilter("invert");
            app.addFilter("gamma");
            app.selectStep(0);
            app.setStepEnabled(1, false);
            app.moveStep(1, 0);
            app.rightClickRow("steps.list", 1);
            app.trigger("duplicateStep");
            app.doubleClickRow("steps.list", 2);
            app.fill("steps.name", "Say \"again\"");
            app.press("Return");
            QCOMPARE(app.stepNames(), QStringList({"Gamma", "Invert", "Say \"again\""}));
        });
    }

    void strokesKeepTheirCornersAndPressures()
    {
        Driver &user = start();
        user.addFilter("invert");
        user.addMask("brush");
        user.dragSlider("toolOptions.size.slider", 1);
        user.enter("toolOptions.size.value", "10");
        user.drawWithPen({{0.2, 0.2}, {0.5, 0.2}, {0.8, 0.2}, {0.8, 0.8}}, {0.2, 0.6, 1, 0.5});
        user.addMask("ellipse");
        user.dragHandle("center", {0.25, 0.5});
        RECORDS({
            app.addFilter("invert");
            app.addMask("brush");
            app.enter("toolOptions.size.value", "10");
            app.drawWithPen({PLACE, PLACE, PLACE}, {0.2, 1, 0.5});
            app.addMask("ellipse");
            app.dragHandle("center", PLACE);
        });
    }

    void aCropIsRecordedInWholePixelsOfThePhoto()
    {
        Driver &user = start();
        user.trigger("crop");
        user.dragHandle("bottomRight", {150.3 / 300, 149.7 / 200});
        const Result<QString> source = m_rig->finish();
        PK_VERIFY(source);
        QVERIFY2(source->contains("app.dragHandle(\"bottomRight\", {0.5, 0.75});"), qPrintable(*source));
    }

    void anEditIsCheckedBeforeItsPictureIsLeft()
    {
        Driver &user = start();
        user.addFilter("invert");
        user.answerFiles({writeScene(path("b.png"))});
        user.press("Ctrl+O");
        user.drop({path("a.png")});
        RECORDS({
            app.addFilter("invert");
            app.answerFiles({app.copyIn(here.filePath("tst_job/files/b.png"))});
            QCOMPARE(app.stepNames(), QStringList({"Invert"}));
            app.compareEdit(here.filePath("tst_job/edit-1.json"));
            app.compare(app.result(), QImage(here.filePath("tst_job/picture-1.png")), 2);
            app.trigger("open");
            app.drop({app.path("files/a.png")});
            app.verifyAnswersUsed();
        });
        QCOMPARE(QImage(path("tst_job/picture-1.png")).pixelColor(10, 10), QColor(145, 95, 25));
    }

    void browsingChangesOnlyCopies()
    {
        QVERIFY(QDir(path({})).mkdir("trip"));
        for (const char *name : {"1", "2", "3"})
            writeScene(path(QStringLiteral("trip/%1.png").arg(name)));
        Driver &user = start("trip");
        user.press("G");
        user.clickRow("browse.grid", 1);
        user.press("3");
        user.enter("browse.keywords", "sea, boat");
        user.focus("browse.grid");
        user.press("Right");
        user.answerConfirmation(true);
        user.press("Del");
        RECORDS({
            app.trigger("browse");
            app.clickPhoto("2.png");
            app.trigger("stars3");
            app.enter("browse.keywords", "sea, boat");
            app.focus("browse.grid");
            app.press("Right");
            app.answerConfirmation(true);
            app.trigger("trashPhotos");
        });
        const QString source = readFile(path("tst_job.cpp"));
        QVERIFY2(source.contains("QCOMPARE(app.shownPhotos(), QStringList({\"1.png\", \"2.png\"}));"),
                 qPrintable(source));
        QVERIFY(source.contains(
            "(\"2.png\"), QJsonObject({{\"keywords\", QJsonArray{\"sea\", \"boat\"}}, {\"stars\", 3}}));"));
        QCOMPARE(QDir(path("trip")).entryList(QDir::Files | QDir::Hidden), QStringList({"1.png", "2.png", "3.png"}));
    }

    void whatNoCallRepeatsIsSaidInTheWindowAndTheFile()
    {
        Driver &user = start();
        user.press("Ctrl+V");
        QCOMPARE(user.text("recorder.state"), "1 not recorded");
        const Result<QString> source = m_rig->finish();
        PK_VERIFY(source);
        QCOMPARE(m_rig->problems, QStringList("Not recorded: pasting what another program copied."));
        QVERIFY(source->contains("// - Not recorded: pasting what another program copied.\n"));
        QVERIFY(source->contains("qWarning(\"Not recorded: pasting what another program copied\");"));
    }

    void theTrialRunFindsWhatTheRecorderMissed()
    {
        Driver &user = start();
        user.addFilter("invert");
        // No input leads to this change.
        Document &document = Driver::Private::of(user).document();
        document.setStepEnabled(document.currentStep(), false);
        const Result<QString> source = m_rig->finish();
        PK_VERIFY(source);
        QCOMPARE(m_rig->problems.size(), 1);
        QVERIFY2(m_rig->problems.first().endsWith("steps[0].enabled is absent, not false"), qPrintable(*source));
        QVERIFY(source->contains("edit-1.json\")); // The trial run failed here."));
        QVERIFY(readFile(path("tst_job/edit-1.json")).contains("\"enabled\": false"));
    }

    void nothingIsReplaced()
    {
        const auto refusal = [&](const QString &source, const QString &file) {
            const Result<> started = m_rig->start({path(source), {path(file)}});
            return started ? QString() : started.error().message;
        };
        QVERIFY(refusal("job.cpp", "a.png").contains("name the test tst_NAME.cpp"));
        QVERIFY(refusal("tst_job.cpp", "absent.png").contains("absent.png: there is no such file"));
        writeFile(path("tst_job.cpp"), "mine");
        QVERIFY(refusal("tst_job.cpp", "a.png").contains("tst_job.cpp: is there already"));
        QCOMPARE(QDir(path({})).entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList({"a.png", "tst_job.cpp"}));
    }

    void valuesAreWrittenAsCpp()
    {
        QCOMPARE(cppText(QString("a\\\"\n\t1?\?/é")), "\"a\\\\\\\"\\n\\0111?\\?/é\"");
        QCOMPARE(cppText(QList{-0.0, 0.1, 4294967295.0}), "{0, 0.1, 4294967295.0}");
        QCOMPARE(cppText(QJsonValue(QJsonArray{QJsonValue(QJsonArray{1, 2})})),
                 "QJsonArray{QJsonValue(QJsonArray{1, 2})}");

        const QString statement =
            PK_CALL(dragOnPicture, QList<QPointF>(8, {0.1234, 0.5678}), Qt::KeyboardModifiers(Qt::AltModifier)).source;
        const QString place = "{0.1234, 0.5678}";
        QCOMPARE(wrappedStatement(statement, 8), "        app.dragOnPicture({" + QStringList(5, place).join(", ")
                                                     + ",\n" + QString(27, u' ') + QStringList(3, place).join(", ")
                                                     + "}, Qt::AltModifier);");
    }
};

QTEST_MAIN(RecorderTest)
#include "tst_recorder.moc"
