#include "gui/windowdriver.h"
#include "support/support.h"
#include "ui/panels/steplist.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QTest>
#include <QTreeWidget>
#include <QUndoStack>

using namespace pixkiln;

namespace {

const QColor photoColor(60, 100, 200);
const QColor inverted(195, 155, 55);

QImage flatPhoto()
{
    QImage picture(600, 400, QImage::Format_RGB32);
    picture.fill(photoColor);
    return picture;
}

/// All the text of a table.
QString textOf(QTreeWidget &table)
{
    QStringList cells;
    for (QTreeWidgetItemIterator item(&table); *item; ++item) {
        for (int column = 0; column < table.columnCount(); ++column)
            cells.append((*item)->text(column));
    }
    return cells.join(u'\t');
}

/// The controls below `root` that tests could not find, or screen readers could not name.
QStringList unnamedControls(const QWidget &root)
{
    QStringList unnamed;
    for (const QWidget *widget : root.findChildren<QWidget *>()) {
        const QWidget *parent = widget->parentWidget();
        const bool isPart = parent->inherits("QAbstractSpinBox") || parent->inherits("QHeaderView")
                            || parent->inherits("QTabBar") || widget->inherits("QHeaderView");
        if (widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) && !isPart
            && (widget->objectName().isEmpty() || widget->accessibleName().isEmpty()))
            unnamed.append(widget->metaObject()->className() + (" " + widget->objectName()) + " in "
                           + parent->objectName());
    }
    return unnamed;
}

} // namespace

class WindowTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<test::WindowDriver> m_app;
    QString m_photo;

    void installPlugin(const QByteArray &name, const QByteArray &parameters, const QByteArray &body)
    {
        const QString folder = Catalog::userFolder() + "/mine/";
        test::writeFile(folder + "plugin.json", R"({"format": 1, "id": "test.mine", "version": "1.0.0", "name": ")"
                                                    + name + R"(", "category": "Tests", "description": "For a test.",
                            "parameters": [)" + parameters
                                                    + R"(],
                            "passes": [{"kind": "point", "source": "filter.cl", "function": "mine"}]})");
        test::writeFile(folder + "filter.cl", "Pixel mine(Pixel p, Place at, Params k)\n{\n" + body + "\n}\n");
    }
    QStringList stepNames()
    {
        QStringList names;
        for (int i = 0; i < m_app->document().stepCount(); ++i)
            names.append(m_app->document().stepName(i));
        return names;
    }

private Q_SLOTS:
    void init()
    {
        m_app = std::make_unique<test::WindowDriver>();
        m_photo = m_app->path("photo.png");
        QVERIFY(flatPhoto().save(m_photo));
    }

    void cleanup() { m_app.reset(); }

    void openAdjustSplitUndoAndExport()
    {
        test::WindowDriver &app = *m_app;
        app.start();
        app.prompts().answers = {m_photo};
        app.click("welcome.open");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.shownAt(0.5, 0.5), photoColor);

        app.addFilter("invert");
        app.addFilter("exposure");
        QWidget &slider = app.find("step1.stops.slider");
        app.drag(slider, slider.rect().center(), slider.rect().center() - QPoint(40, 0));
        QVERIFY(app.waitForPicture());
        const QColor adjusted = app.shownAt(0.5, 0.5);
        QVERIFY(adjusted.red() < inverted.red() - 20);

        app.click("toolBar.viewSplit");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.shownAt(0.3, 0.7), photoColor);
        app.drag(app.canvas(), app.onCanvas(0.5, 0.5), app.onCanvas(0.15, 0.5));
        QCOMPARE(app.shownAt(0.3, 0.7), adjusted);

        app.click("toolBar.undo");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.shownAt(0.3, 0.7), inverted);

        app.click("toolBar.export");
        app.enter("export.name", "result.png");
        QVERIFY(app.waitUntil([&] { return app.find<QLabel>("export.expected").text().contains("600 × 400, about"); }));
        app.click("export.accept");
        QVERIFY(app.waitUntil([&] { return !app.message("export").isEmpty(); }));
        const QImage exported(app.path("Exported/result.png"), "PNG");
        QCOMPARE(exported.size(), QSize(600, 400));
        QCOMPARE(exported.pixelColor(300, 200), inverted);
    }

    void theSampleOpensFromTheEmptyWindow()
    {
        m_app->start();
        m_app->click("welcome.openSample");
        QVERIFY(m_app->waitUntil([&] { return !m_app->workspace().isOpening(); }));
        QCOMPARE(m_app->message("open"), QString());
        QVERIFY(m_app->waitForPicture());
        QVERIFY(m_app->shownAt(0.5, 0.1) != m_app->shownAt(0.5, 0.9));
    }

    void picturesComeByDropPasteAndNew()
    {
        test::WindowDriver &app = *m_app;
        app.start();
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(m_photo)});
        QDragEnterEvent enter({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(app.window().windowHandle(), &enter);
        QApplication::sendEvent(app.window().windowHandle(), &drop);
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.workspace().path(), m_photo);

        app.addFilter("invert");
        app.press("Ctrl+C");
        QVERIFY(app.waitUntil([&] { return !app.message("clipboard").isEmpty(); }));
        app.press("Ctrl+V");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.document().stepCount(), 0);
        QCOMPARE(app.shownAt(0.5, 0.5), inverted);

        app.press("Ctrl+N");
        app.enter("new.width", "320");
        app.choose("new.background", "Black");
        app.click("new.accept");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.document().source().size(), QSize(320, 1080));
        QCOMPARE(app.shownAt(0.5, 0.5), QColor(Qt::black));

        app.start();
        app.click("message.drafts.restore");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.shownAt(0.5, 0.5), inverted);
    }

    void stepsAreDraggedSwitchedRenamedAndDeleted()
    {
        test::WindowDriver &app = *m_app;
        app.start({m_photo});
        QVERIFY(app.waitForPicture());
        app.addFilter("invert");
        app.addFilter("gamma");
        app.enter("step1.gamma.value", "1,5");
        app.click("steps.duplicateStep");
        app.click("steps.resetStep");
        QCOMPARE(app.document().step(1).values.value("gamma").toDouble(), 1.5);
        QCOMPARE(app.document().step(2).values.value("gamma").toDouble(), 1.0);

        auto &list = app.find<StepList>("steps.list");
        const auto rowRect = [&](int row) { return list.visualRect(list.model()->index(row, 0)); };
        app.drag(*list.viewport(), rowRect(0).center(), rowRect(2).center() + QPoint(0, 8));
        app.press("F2");
        app.type("Negative");
        app.press("Return");
        QCOMPARE(stepNames(), QStringList({"Gamma", "Gamma", "Negative"}));

        app.click(*list.viewport(), list.switchRect(0).center());
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.shownAt(0.5, 0.5), inverted);

        app.click(*list.viewport(), rowRect(1).center());
        app.press("Del");
        QCOMPARE(stepNames(), QStringList({"Gamma", "Negative"}));

        app.prompts().answers = {"Moonlight sonata"};
        app.click("steps.savePreset");
        app.addFilter("moonlight sonata");
        QCOMPARE(stepNames(), QStringList({"Gamma", "Negative", "Gamma", "Negative"}));
    }

    void aBrokenPluginIsListedAndTheOthersWork()
    {
        installPlugin("Mine", R"({"id": "size", "type": "int", "label": "Size", "min": 1, "max": 9, "default": 0})",
                      "return p;");
        m_app->start({m_photo});
        QVERIFY(m_app->waitForPicture());
        m_app->addFilter("invert");
        QVERIFY(m_app->waitForPicture());
        QCOMPARE(m_app->shownAt(0.5, 0.5), inverted);

        m_app->click("message.plugins.list");
        const QString listed = textOf(m_app->find<QTreeWidget>("plugins.list"));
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
        test::WindowDriver &app = *m_app;
        app.start({m_photo});
        QVERIFY(app.waitForPicture());
        if (needsCpu && !app.canvas().previewer()->device().value_or(DeviceInfo()).isCpu())
            QSKIP("only a CPU device is sure to crash on a wild write");

        app.addFilter("invert");
        app.addFilter("faulty");
        QVERIFY(app.waitForPicture());
        QVERIFY(app.document().problem(1));
        QCOMPARE(app.document().stepCount(), 2);
        QCOMPARE(app.shownAt(0.5, 0.5), inverted);
        for (const char *name : {"message.step.text", "steps.current"}) {
            QVERIFY(app.find<QLabel>(name).text().contains("<b>Faulty</b>"));
            QCOMPARE(app.find<QLabel>(name).textFormat(), Qt::PlainText);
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
        QVERIFY(!m_app->waitForPicture());
        QVERIFY2(m_app->message("device").contains("pocl", Qt::CaseInsensitive), qPrintable(m_app->message("device")));
    }

    void theDevicePanelShowsLimitsAndKernelTimes()
    {
        test::WindowDriver &app = *m_app;
        app.start({m_photo});
        QVERIFY(app.waitForPicture());
        app.click("status.device");
        app.addFilter("invert");
        QVERIFY(app.waitForPicture());
        QVERIFY(
            app.waitUntil([&] { return textOf(app.find<QTreeWidget>("device.timings")).contains("Kernel\tInvert"); }));
        const DeviceInfo device = app.canvas().previewer()->device().value_or(DeviceInfo());
        QVERIFY(textOf(app.find<QTreeWidget>("device.limits")).contains(device.driver));

        app.choose("device.choice", QStringLiteral("%1: %2").arg(device.index).arg(device.name));
        QVERIFY(!app.workspace().device().isEmpty());
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.shownAt(0.5, 0.5), inverted);
    }

    void theOriginalIsReplacedOnlyOnConfirmation()
    {
        test::WindowDriver &app = *m_app;
        app.start({m_photo});
        QVERIFY(app.waitForPicture());
        app.addFilter("invert");
        app.press("Ctrl+E");
        app.choose("export.format", "PNG");
        app.prompts().answers = {app.path({}), "no", "yes"};
        app.click("export.browse");
        app.click("export.accept");
        QVERIFY(!app.workspace().exporter()->isBusy());
        QCOMPARE(QImage(m_photo).pixelColor(0, 0), photoColor);

        app.click("export.accept");
        QVERIFY(app.waitUntil([&] { return !app.message("export").isEmpty(); }));
        QCOMPARE(QImage(m_photo).pixelColor(0, 0), inverted);
    }

    void panelsThemeAndRecentFilesAreRemembered()
    {
        test::WindowDriver &app = *m_app;
        app.start({m_photo});
        QVERIFY(app.waitForPicture());
        QVERIFY(app.window().palette().window().color().lightness() < 128);
        app.click("histogramDock.close");
        app.press("F12");
        app.press("Alt+V");
        app.clickMenuItem("lightTheme");

        app.start();
        QVERIFY(!app.findShown("histogramDock"));
        QVERIFY(app.findShown("deviceDock"));
        QVERIFY(app.window().palette().window().color().lightness() > 128);
        app.click("welcome.recent0");
        QVERIFY(app.waitForPicture());
        QCOMPARE(app.workspace().path(), m_photo);
    }

    void everyControlHasANameAndTheWindowFitsASmallScreen()
    {
        test::WindowDriver &app = *m_app;
        QVERIFY(flatPhoto().save(app.path("second.png")));
        app.start();
        QCOMPARE(unnamedControls(app.window()).join("; "), QString());
        app.start({m_photo});
        QVERIFY(app.waitForPicture());
        app.addFilter("vignette");
        app.press("F12");
        app.press("Ctrl+Shift+C");
        QCOMPARE(app.window().size(), QSize(1366, 720));
        for (const char *keys : {"Ctrl+E", "Ctrl+N", "Ctrl+Shift+V"}) {
            app.press(keys);
            QVERIFY(QApplication::activeModalWidget());
            QVERIFY(QApplication::activeModalWidget()->height() < 700);
            QCOMPARE(unnamedControls(app.window()).join("; "), QString());
            app.press("Esc");
        }
    }

    void noTwoActionsShareAShortcutAndAllAreListed()
    {
        m_app->start();
        m_app->press("F1");
        const QString listed = textOf(m_app->find<QTreeWidget>("shortcuts.list"));
        QSet<QKeySequence> taken;
        for (const QAction *action : m_app->window().findChildren<QAction *>()) {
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
