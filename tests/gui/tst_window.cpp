#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QApplication>
#include <QLabel>
#include <QMimeData>
#include <QTest>

using namespace pixkiln;

namespace {

const QColor photoColor(60, 100, 200);
const QColor inverted(195, 155, 55);
constexpr QPointF middle(0.5, 0.5);

QImage flatPhoto()
{
    QImage picture(600, 400, QImage::Format_RGB32);
    picture.fill(photoColor);
    return picture;
}

} // namespace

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

    QColor shownColor()
    {
        m_app->waitForPicture();
        return m_app->colorAt(middle);
    }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_photo = m_app->path("photo.png");
        QVERIFY(flatPhoto().save(m_photo));
    }

    void cleanup() { m_app.reset(); }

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
        QVERIFY(adjusted.red() < inverted.red() - 20);

        app.click("toolBar.viewSplit");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.colorAt({0.3, 0.7}), photoColor);
        app.dragSplit(0.15);
        QCOMPARE(app.colorAt({0.1, 0.7}), photoColor);
        QCOMPARE(app.colorAt({0.2, 0.7}), adjusted);

        app.undo();
        QCOMPARE(shownColor(), inverted);

        app.click("toolBar.export");
        app.enter("export.name", "result.png");
        app.waitUntil([&] { return app.text("export.expected").contains("600 × 400, about"); });
        app.click("export.accept");
        app.waitForExport();
        const QImage exported(app.path("Exported/result.png"), "PNG");
        QCOMPARE(exported.size(), QSize(600, 400));
        QCOMPARE(exported.pixelColor(300, 200), inverted);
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
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(m_photo)});
        QDragEnterEvent enter({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QWindow *window = app.widget("window")->windowHandle();
        QApplication::sendEvent(window, &enter);
        QApplication::sendEvent(window, &drop);
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.openFile(), m_photo);

        app.addFilter("invert");
        app.press("Ctrl+C");
        app.waitForMessage("clipboard");
        app.press("Ctrl+V");
        QCOMPARE(shownColor(), inverted);
        QCOMPARE(app.stepNames(), QStringList());

        app.press("Ctrl+N");
        app.enter("new.width", "320");
        app.choose("new.background", "Black");
        app.click("new.accept");
        QCOMPARE(shownColor(), QColor(Qt::black));
        QCOMPARE(app.result().size(), QSize(320, 1080));

        app.start();
        app.click("message.drafts.restore");
        QCOMPARE(shownColor(), inverted);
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
        app.type("Négatif");
        app.press("Return");
        QCOMPARE(app.stepNames(), QStringList({"Gamma", "Gamma", "Négatif"}));

        app.setStepEnabled(0, false);
        QCOMPARE(shownColor(), inverted);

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
        app.type("negative");
        QCOMPARE(app.text("library.list").section(u'\n', 0, 0), "Invert");
        app.drag("library.list", {{100, 17}}); // The star of the first result.
        app.start({m_photo});
        app.choose("library.category", "Favorites");
        QCOMPARE(app.text("library.list"), "Favorites\nInvert");
    }

    void aBrokenPluginIsListedAndTheOthersWork()
    {
        installPlugin("Mine", "{\"id\": \"size\", \"type\": \"int\", \"min\": 1, \"max\": 9, \"default\": 0}",
                      "return p;");
        m_app->start({m_photo});
        m_app->addFilter("invert");
        QCOMPARE(shownColor(), inverted);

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
        QCOMPARE(app.colorAt(middle), inverted);
        for (const char *name : {"message.step.text", "steps.current"}) {
            QVERIFY(app.text(name).contains("<b>Faulty</b>"));
            QCOMPARE(qobject_cast<QLabel *>(app.widget(name))->textFormat(), Qt::PlainText);
        }

        app.click("steps.deleteStep");
        QCOMPARE(app.message("step"), QString());
    }

    void withoutADeviceTheWindowSaysWhatToInstall()
    {
        const QByteArray vendors = qgetenv("OCL_ICD_VENDORS");
        const auto restore = qScopeGuard(
            [&] { vendors.isEmpty() ? qunsetenv("OCL_ICD_VENDORS") : qputenv("OCL_ICD_VENDORS", vendors); });
        QVERIFY(QDir().mkpath(m_app->path("no-drivers")));
        qputenv("OCL_ICD_VENDORS", m_app->path("no-drivers").toLocal8Bit());

        m_app->start({m_photo});
        m_app->waitForProblem();
        QVERIFY2(m_app->message("device").contains("pocl", Qt::CaseInsensitive), qPrintable(m_app->message("device")));
    }

    void theDevicePanelShowsLimitsAndKernelTimes()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.click("status.device");
        app.addFilter("invert");
        QVERIFY(app.waitForPicture());
        app.waitUntil([&] { return app.text("device.timings").contains("Kernel\tInvert"); });
        QVERIFY(app.text("device.limits").contains("Driver\t"));

        app.chooseDevice("0");
        QCOMPARE(shownColor(), inverted);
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
        QCOMPARE(QImage(m_photo).pixelColor(0, 0), inverted);
        QCOMPARE(shownColor(), inverted);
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

    void noTwoActionsShareAShortcutAndAllAreListed()
    {
        m_app->start();
        QVERIFY(m_app->press("F1"));
        const QString listed = m_app->text("shortcuts.list");
        QSet<QKeySequence> taken;
        for (const QAction *action : m_app->widget("window")->findChildren<QAction *>()) {
            for (const QKeySequence &keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                taken.insert(keys);
                QVERIFY2(listed.contains(action->iconText() + u'\t'), qPrintable(action->text()));
            }
        }
        QVERIFY(taken.contains(QKeySequence("Ctrl+Z")));
    }
};

QTEST_MAIN(WindowTest)
#include "tst_window.moc"
