#include "gui/fixtures.h"

#include <QAbstractItemView>
#include <QActionGroup>
#include <QApplication>
#include <QLabel>
#include <QRegularExpression>

using namespace pixkiln;

using test::invertedColor;
using test::photoColor;

class WindowTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<testkit::Driver> m_app;
    QString m_photo;

    void installPlugin(const QByteArray &name, const QByteArray &parameters, const QByteArray &body)
    {
        const QString folder = m_app->path("data/pixkiln/plugins/mine");
        test::writeFile(
            folder + "/plugin.json",
            "{\"format\": 1, \"id\": \"test.mine\", \"version\": \"1.0.0\", \"name\": \"" + name
                + "\", \"description\": \"For a test.\",\n"
                  "\"parameters\": ["
                + parameters
                + "],\n"
                  "\"passes\": [{\"kind\": \"point\", \"source\": \"filter.cl\", \"function\": \"mine\"}]}");
        test::writeFile(folder + "/filter.cl", "Pixel mine(Pixel p, Place at, Params k)\n{\n" + body + "\n}\n");
    }

    QColor shownColor() { return test::shownColor(*m_app); }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_photo = test::writePhoto(m_app->path("photo.png"));
    }

    void cleanup() { m_app.reset(); }

    void quittingAfterAFailedSaveAsksFirst()
    {
        testkit::Driver &app = *m_app;
        QVERIFY(QDir().mkpath(m_photo + ".pixkiln.json"));
        test::writeFile(app.path("data/pixkiln/edits"), "");
        app.start({m_photo});
        app.addFilter("invert");
        PK_CONTAINS(app.waitForMessage("save"), "The edit of photo.png could not be saved");
        app.answerConfirmation(false);
        app.trigger("quit");
        QVERIFY(app.isShown("window"));
        // A test of release 0.1.0 has no answer for it.
        QVERIFY(app.quit());
    }

    void openAdjustSplitUndoAndExport()
    {
        testkit::Driver &app = *m_app;
        app.start();
        app.answerFiles({m_photo});
        app.click("welcome.open");
        QCOMPARE(shownColor(), photoColor);

        app.addFilter("invert");
        app.addFilter("exposure");
        app.dragSlider("step1.stops.slider", 0.35);
        const QColor adjusted = shownColor();
        QVERIFY(adjusted.red() < invertedColor.red() - 20);

        app.click("toolBar.viewSplit");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.colorAt({0.3, 0.7}), photoColor);
        app.dragSplit(0.15);
        QCOMPARE(app.colorAt({0.1, 0.7}), photoColor);
        QCOMPARE(app.colorAt({0.2, 0.7}), adjusted);

        app.undo();
        QCOMPARE(shownColor(), invertedColor);

        app.click("toolBar.export");
        app.enter("export.name", "result.png");
        app.waitUntil([&] { return app.text("export.expected").contains("600 × 400, about"); });
        app.click("export.accept");
        app.waitForExport();
        const QImage exported(app.path("Exported/result.png"), "PNG");
        QCOMPARE(exported.size(), QSize(600, 400));
        QCOMPARE(exported.pixelColor(300, 200), invertedColor);
    }

    void theSampleOpensFromTheEmptyWindow()
    {
        m_app->start();
        m_app->click("welcome.openSample");
        QVERIFY(m_app->waitForPicture());
        QVERIFY(m_app->colorAt({0.5, 0.1}) != m_app->colorAt({0.5, 0.9}));
    }

    void picturesComeByDropPasteAndNew()
    {
        testkit::Driver &app = *m_app;
        QVERIFY(app.start());
        app.drop({m_photo});
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.openFile(), m_photo);

        app.addFilter("invert");
        app.press("Ctrl+C");
        app.waitForMessage("clipboard");
        app.press("Ctrl+V");
        QCOMPARE(shownColor(), invertedColor);
        QCOMPARE(app.stepNames(), QStringList());

        app.press("Ctrl+N");
        app.enter("new.width", "320");
        app.choose("new.background", "Black");
        app.click("new.accept");
        QCOMPARE(shownColor(), QColor(Qt::black));
        QCOMPARE(app.result().size(), QSize(320, 1080));

        app.start();
        app.click("message.drafts.restore");
        QCOMPARE(shownColor(), invertedColor);
    }

    void steppingGoesOnBeyondADamagedPicture()
    {
        testkit::Driver &app = *m_app;
        QDir().mkpath(app.path("roll"));
        test::writeFile(app.path("roll/b.png"), "damaged");
        const QString first = test::writePhoto(app.path("roll/a.png")), last = test::writePhoto(app.path("roll/c.png"));
        app.start({first});
        for (const auto &[action, goal] : {std::pair("next", last), std::pair("previous", first)}) {
            app.waitForPicture();
            app.trigger(action);
            PK_CONTAINS(app.waitForMessage("open"), "b.png");
            app.trigger(action);
            app.waitForPicture();
            QCOMPARE(app.openFile(), goal);
        }
    }

    void openTakesABundleForWhatItIs()
    {
        m_app->start();
        m_app->answerFiles({test::writeFile(m_app->path("damaged.pkf"), "not a bundle")});
        m_app->trigger("open");
        PK_CONTAINS(m_app->waitForMessage("install"), "not a zip archive");
        QCOMPARE(m_app->message("open"), QString());
    }

    void aLetterAfterAnEnteredNumberIsAShortcut()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("exposure");
        app.click("step0.stops.value");
        app.type("-1,5");
        app.press("Return");
        app.press("Y");
        QVERIFY(app.isChecked("viewSplit"));
        QCOMPARE(app.parameter("stops"), -1.5);
    }

    void aStepThatIsOffIsNotPastedUnasked()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("invert");
        app.setStepEnabled(0, false);
        app.trigger("copyEdits");
        app.trigger("pasteEdits");
        QCOMPARE(app.text("pasteEdits.steps"), "Invert (switched off)");
        QVERIFY(!app.isEnabled("pasteEdits.accept"));
    }

    void stepsAreDraggedSwitchedRenamedAndDeleted()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("invert");
        app.addFilter("gamma");
        app.enter("step1.gamma.value", "1,5");
        app.click("steps.duplicateStep");
        app.click("steps.resetStep");
        QCOMPARE(app.parameter("gamma").toDouble(), 1.0);
        app.selectStep(1);
        QCOMPARE(app.parameter("gamma").toDouble(), 1.5);

        app.moveStep(0, 2);
        app.press("F2");
        QCOMPARE(app.text("steps.name"), "Invert");
        app.type("Né");
        // As when a frame's times arrive.
        QAbstractItemModel *steps = qobject_cast<QAbstractItemView *>(app.widget("steps.list"))->model();
        Q_EMIT steps->dataChanged(steps->index(0, 0), steps->index(2, 0));
        app.type("gatif");
        app.press("Return");
        QCOMPARE(app.stepNames(), QStringList({"Gamma", "Gamma", "Négatif"}));

        app.setStepEnabled(0, false);
        QCOMPARE(shownColor(), invertedColor);

        app.selectStep(1);
        app.press("Del");
        QCOMPARE(app.stepNames(), QStringList({"Gamma", "Négatif"}));

        app.answerText("Moonlight sonata");
        app.click("steps.savePreset");
        app.addFilter("Moonlight sonata");
        QCOMPARE(app.stepNames(), QStringList({"Gamma", "Négatif", "Gamma", "Négatif"}));
    }

    void aFilterIsFoundByASynonymAndKeptAsAFavorite()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.press("Ctrl+K");
        app.type("despeckle");
        QCOMPARE(app.text("library.list").section(u'\n', 0, 0), "Median");
        app.drag("library.list", {{100, 17}}); // The star of the first result.
        app.start({m_photo});
        app.choose("library.category", "Favorites");
        QCOMPARE(app.text("library.list"), "Favorites\nMedian");
    }

    void aBrokenPluginIsListedAndTheOthersWork()
    {
        installPlugin("Mine", "{\"id\": \"size\", \"type\": \"int\", \"min\": 1, \"max\": 9, \"default\": 0}",
                      "return p;");
        m_app->start({m_photo});
        m_app->addFilter("invert");
        QCOMPARE(shownColor(), invertedColor);

        m_app->click("message.plugins.list");
        const QString listed = m_app->text("plugins.list");
        QVERIFY2(listed.contains("mine/plugin.json:2") && listed.contains("below min"), qPrintable(listed.left(200)));
    }

    void aFailingStepIsBlamedAndTheEditStays_data()
    {
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<bool>("needsCpu");
        QTest::newRow("does not compile") << QByteArray("return undeclared;") << false;
        QTest::newRow("crashes") << QByteArray("*(volatile global float *)8 = p.r; return p;") << true;
    }

    void aFailingStepIsBlamedAndTheEditStays()
    {
        QFETCH(QByteArray, body);
        QFETCH(bool, needsCpu);
        installPlugin("<b>Faulty</b>", "", body);
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        QVERIFY(app.waitForPicture());
        if (needsCpu && !app.text("status.device").startsWith("CPU"))
            QSKIP("only a CPU device is sure to crash on a wild write");

        app.addFilter("invert");
        app.addFilter("test.mine");
        QVERIFY(app.waitForProblem().startsWith("step 1 "));
        QCOMPARE(app.stepNames().size(), 2);
        QCOMPARE(app.colorAt({0.5, 0.5}), invertedColor);
        for (const char *name : {"message.step.text", "steps.current"}) {
            QVERIFY(app.text(name).contains("<b>Faulty</b>"));
            QCOMPARE(qobject_cast<QLabel *>(app.widget(name))->textFormat(), Qt::PlainText);
        }

        app.click("steps.deleteStep");
        QCOMPARE(app.message("step"), QString());
    }

    void withoutADeviceTheWindowSaysWhatToInstall()
    {
        QVERIFY(QDir().mkpath(m_app->path("no-drivers")));
        const test::Variable vendors("OCL_ICD_VENDORS", m_app->path("no-drivers"));

        m_app->start({m_photo});
        m_app->waitForProblem();
        QVERIFY2(m_app->message("device").contains("pocl", Qt::CaseInsensitive), qPrintable(m_app->message("device")));
    }

    void theProfilerShowsFusedStepsAndExportsItsFigures()
    {
        testkit::Driver &app = *m_app;
        installPlugin("=1+1", "", "return scale_rgb(p, at.u);");
        app.start({m_photo});
        app.click("status.device");
        app.addFilter("test.mine");
        app.addFilter("vignette");
        // Steps run apart until their fused program is built.
        double amount = 0.3;
        app.waitUntil([&] {
            app.setParameter("amount", amount = amount > 0.9 ? 0.3 : amount + 0.01);
            app.waitForPicture();
            return app.text("device.timings")
                .contains(
                    QRegularExpression("^=1\\+1 \\+ Vignette\t1\\+2\t.* ms\t.*%", QRegularExpression::MultilineOption));
        });

        app.answerFiles({app.path("profile.csv")});
        app.click("device.csv");
        PK_CONTAINS(test::readFile(app.path("profile.csv")), "kernel,\"'=1+1");
        app.answerFiles({app.path("trace.json")});
        app.click("device.trace");
        const QJsonArray events =
            QJsonDocument::fromJson(test::readFile(app.path("trace.json")))["traceEvents"].toArray();
        QVERIFY(std::any_of(events.begin(), events.end(),
                            [](const QJsonValue &event) { return event["cat"] == "kernel"; }));
    }

    void theDevicesAreRacedAndTheFastestChosen()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("invert");
        app.press("F12");
        app.click("device.race");
        app.waitUntil([&] { return app.text("race.results").contains(" ms\t"); });
        const QString fastest = app.text("race.results").section(u'\t', 0, 0);
        app.click("race.accept");
        app.waitUntil([&] { return !app.text("device.choice").startsWith("Best"); });
        PK_CONTAINS(app.text("device.choice"), fastest);
        QCOMPARE(shownColor(), invertedColor);
    }

    void theDevicePanelShowsStateAndLimitsAndSwitchesDevices()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.click("status.device");
        app.addFilter("invert");
        QVERIFY(app.waitForPicture());
        app.waitUntil([&] { return app.text("device.limits").contains("GB/s"); });
        for (const char *fact : {"Driver\t\\S", "Confinement\t(On|Off)", "Image formats\t\\S",
                                 "Program cache\t\\d+ hits", "Memory in use\t\\d"})
            PK_CONTAINS(app.text("device.limits"), QRegularExpression(fact));

        app.chooseDevice("0");
        QCOMPARE(shownColor(), invertedColor);
        app.start();
        app.waitUntil([&] { return app.text("device.choice").startsWith("0: "); });
    }

    void theOriginalIsReplacedOnlyOnConfirmation()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("invert");
        app.press("Ctrl+E");
        app.choose("export.format", "PNG");
        app.answerFiles({app.path()});
        app.click("export.browse");
        app.answerConfirmation(false);
        app.click("export.accept");
        QVERIFY(app.isShown("export") && !app.isShown("status.progress"));
        QCOMPARE(QImage(m_photo).pixelColor(0, 0), photoColor);

        app.answerConfirmation(true);
        app.click("export.accept");
        app.waitForExport();
        QCOMPARE(QImage(m_photo).pixelColor(0, 0), invertedColor);
        QCOMPARE(shownColor(), invertedColor);
    }

    void panelsThemeAndRecentFilesAreRemembered()
    {
        testkit::Driver &app = *m_app;
        const auto isLight = [] { return QApplication::palette().window().color().lightness() > 128; };
        app.start({m_photo});
        QVERIFY(app.waitForPicture());
        QVERIFY(!isLight());
        app.click("histogramDock.close");
        app.press("F12");
        app.press("Alt+V");
        app.trigger("lightTheme");

        app.start();
        QVERIFY(!app.isShown("histogramDock"));
        QVERIFY(app.isShown("deviceDock"));
        QVERIFY(isLight());
        app.click("welcome.recent0");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.openFile(), m_photo);
    }

    void damagedSettingsAreNoObstacle_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::newRow("not text") << QByteArray("\xff\0[[[=\n\x01\x02]\n%%%\\", 15).repeated(40);
        QTest::newRow("wrong values") << QByteArray(
            "[window]\ngeometry=@ByteArray(\\x1\\xd9)\npanels=12\n"
            "[export]\nlast=@Variant(\\0\\0\\0\\b\\xff)\npresets=7\n[view]\ntheme=plaid\ndisplayProfile=missing.icc\n"
            "[files]\nrecent=@Size(1 2)\n[plugins]\nlinked=missing.cl, , @Point(1 1)\n[library]\nthumbnails=false\n");
    }

    void damagedSettingsAreNoObstacle()
    {
        QFETCH(QByteArray, content);
        testkit::Driver &app = *m_app;
        test::writeFile(app.path("config/pixkiln/pixkiln.ini"), content);
        app.start({m_photo});
        app.addFilter("invert");
        app.exportPicture(app.path("out.png"));
        QCOMPARE(QImage(app.path("out.png")).pixelColor(0, 0), invertedColor);
        app.start();
        app.click("welcome.recent0");
        QCOMPARE(shownColor(), invertedColor);
    }

    void aSourceThatIsChangedOrDeletedCostsNoWork()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("invert");
        QVERIFY(app.waitForPicture());
        test::writePhoto(m_photo, Qt::red);
        PK_CONTAINS(app.waitForMessage("source"), "changed on disk");
        QCOMPARE(app.result().pixelColor(0, 0), invertedColor);
        app.click("message.source.reload");
        QCOMPARE(shownColor(), QColor(Qt::cyan));

        QVERIFY(QFile::remove(m_photo));
        PK_CONTAINS(app.waitForMessage("source"), "deleted");
        app.exportPicture(app.path("rescued.png"));
        QCOMPARE(QImage(app.path("rescued.png")).pixelColor(0, 0), QColor(Qt::cyan));
    }

    void noTwoActionsShareAShortcutAndAllAreListed()
    {
        m_app->start();
        QVERIFY(m_app->press("F1"));
        const QString listed = m_app->text("shortcuts.list");
        QHash<QString, QSet<QKeySequence>> taken;
        for (const QAction *action : m_app->widget("window")->findChildren<QAction *>()) {
            for (const QKeySequence &keys : action->shortcuts()) {
                // A key may have one meaning in Browse, and another while editing.
                for (const QString view : {"browsing", "editing"}) {
                    if (action->actionGroup() && action->actionGroup()->objectName() != view)
                        continue;
                    QVERIFY2(!taken[view].contains(keys), qPrintable(keys.toString()));
                    taken[view].insert(keys);
                }
                QVERIFY2(listed.contains(action->iconText() + u'\t'), qPrintable(action->text()));
            }
        }
        QVERIFY(taken["editing"].contains(QKeySequence("Ctrl+Z")));
    }
};

QTEST_MAIN(WindowTest)
#include "tst_window.moc"
