// The test kit itself: what it can set, what it keeps to itself, and how it fails.

#include "support/support.h"

#include <pixkiln/testkit.h>

#include <QJsonDocument>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

using namespace pixkiln;
using namespace std::chrono_literals;

namespace {

QJsonValue json(const QByteArray &text)
{
    return QJsonDocument::fromJson('[' + QByteArray(text).replace('\'', '"') + ']').array().at(0);
}

/// Different everywhere.
QImage ramp()
{
    QImage picture(250, 200, QImage::Format_RGB32);
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x)
            picture.setPixel(x, y, qRgb(x, y, 40));
    }
    return picture;
}

QImage negative()
{
    QImage picture = ramp();
    picture.invertPixels();
    return picture;
}

} // namespace

/// `call` must fail the test, with `words` in its reason.
#define EXPECT_FAILURE(call, words)                                                                                    \
    do {                                                                                                               \
        QEXPECT_FAIL("", "as it should", Continue);                                                                    \
        const bool done = (call);                                                                                      \
        QVERIFY(!done);                                                                                                \
        QVERIFY2(m_app->failure().contains(words), qPrintable(m_app->failure()));                                      \
    } while (false)

class TestKitTest : public QObject
{
    Q_OBJECT

    QTemporaryDir m_fixtures;
    const QString m_photo = m_fixtures.filePath("photo.png");
    std::unique_ptr<testkit::Driver> m_app;

private Q_SLOTS:
    void initTestCase() { QVERIFY(ramp().save(m_photo)); }

    void init()
    {
        m_app = std::make_unique<testkit::Driver>();
        m_app->addPluginFolder(test::sourcePath("tests/canvas/plugins"));
    }

    void cleanup() { m_app.reset(); }

    void setsAParameterOfEveryType()
    {
        testkit::Driver &app = *m_app;
        const QString cube =
            test::writeFile(app.path("flat.cube"), "LUT_3D_SIZE 2\n" + QByteArray("0 0 0\n").repeated(8));
        const QList<std::pair<QString, QJsonValue>> values{
            {"amount", -0.123456},
            {"count", 7},
            {"advanced", true},
            {"method", "wild"},
            {"tint", "#10203040"},
            {"tones", json("[[0.1, 0.9], [0.12, 0.3337], [0.6, 0], [0.95, 0.5]]")},
            {"tones", json("[[0.7, 0], [0.8, 0.25], [0.9, 1]]")},
            {"colors", json("[[0, '#ff0000'], [0.3, '#00ff0080'], [0.3, '#0000ff'], [0.9, '#ffffff']]")},
            {"center", json("[0.125, 0.75]")},
            {"radius", 12.5},
            {"angle", -33},
            {"area", json("[0.1, 0.2, 0.5, 0.25]")},
            {"seed", 4711},
            {"weights", json("[[0.5, -1, 2], [0, 0.25, -2]]")},
            {"texture", m_photo},
            {"texture", ""},
            {"layers", QJsonArray{m_photo, m_photo}},
            {"layers", QJsonArray{m_photo}},
            {"table", cube},
            {"opacity", 0.375},
            {"blend", "soft-light"},
        };
        app.start({m_photo});
        app.addFilter("test.everything");
        for (const auto &[id, value] : values) {
            QVERIFY(app.setParameter(id, value));
            QCOMPARE(app.parameter(id), value);
        }
    }

    void setsACurveUnderATab()
    {
        m_app->start({m_photo});
        m_app->addFilter("curves");
        m_app->setParameter("blue", json("[[0, 1], [1, 0]]"));
        QCOMPARE(m_app->result().pixelColor(10, 20), QColor(10, 20, 255 - 40));
    }

    void dragsHandlesAndPaintsMasks()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("test.everything");
        app.dragHandle("center", {0.4, 0.7});
        QVERIFY(std::abs(app.parameter("center")[0].toDouble() - 0.4) < 0.02);
        QVERIFY(std::abs(app.parameter("center")[1].toDouble() - 0.7) < 0.02);
        app.dragHandle("area.bottomRight", {1, 1});
        QVERIFY(std::abs(app.parameter("area")[3].toDouble() - 0.8) < 0.02);
        app.trigger("deleteStep");

        app.addFilter("invert");
        app.addMask("brush");
        app.enter("toolOptions.size.value", "20");
        app.dragOnPicture({{0.2, 0.2}, {0.8, 0.2}, {0.8, 0.8}});
        const QImage result = app.result();
        QCOMPARE(result.pixel(125, 40), negative().pixel(125, 40));
        QCOMPARE(result.pixel(200, 120), negative().pixel(200, 120));
        QCOMPARE(result.pixel(100, 120), ramp().pixel(100, 120));
        app.undo();
        app.redo();
        app.compare(app.result(), result, 0);
    }

    void dragsASmallCircleOutToThePointer()
    {
        m_app->start({m_photo});
        m_app->addFilter("swirl");
        m_app->setParameter("radius", 0.02);
        m_app->dragHandle("radius", {0.9, 0.5});
        QVERIFY(std::abs(m_app->parameter("radius").toDouble() - 0.5) < 0.01);
    }

    void setsAMaskAsARecipeSpellsIt()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("invert");
        app.addMask("ellipse");
        app.setParameter("mask.feather", 0.1);
        app.setParameter("mask.0.radiusX", 0.4);
        QCOMPARE(app.parameter("mask.0.radiusX"), 0.4);
        QCOMPARE(app.parameter("mask")["feather"], 0.1);
        QCOMPARE(app.parameter("mask")["shapes"][0]["radiusX"], 0.4);
    }

    void waitsForAColorThatAMaskPicks()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("invert");
        app.addMask("color");
        app.dragOnPicture({{0.2, 0.5}});
        QCOMPARE(app.result().pixel(50, 100), negative().pixel(50, 100));
    }

    void worksAColorDialog()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("fill");
        app.click("step0.color.swatch");
        app.enter("step0.color.dialog.value", "#010203");
        app.click("step0.color.dialog.accept");
        QCOMPARE(app.parameter("color"), "#010203");
        app.click("step0.color.swatch");
        app.enter("step0.color.dialog.value", "#ffffff");
        app.click("step0.color.dialog.cancel");
        QCOMPARE(app.parameter("color"), "#010203");
    }

    void holdsHoversAndTurnsTheWheel()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("fill");
        app.setParameter("color", "#ffffff");
        app.trigger("focusPicture");
        app.hold("B");
        app.waitForPicture();
        QCOMPARE(app.colorAt({0.5, 0.5}).blue(), 40);
        app.release("B");
        app.waitForPicture();
        QCOMPARE(app.colorAt({0.5, 0.5}), QColor(Qt::white));

        app.hover({0.5, 0.5});
        app.waitForPicture();
        QVERIFY2(app.text("status.pixel").contains("255"), qPrintable(app.text("status.pixel")));
        const QString zoom = app.text("status.zoom");
        app.turnWheel({0.5, 0.5}, 2);
        QVERIFY(app.text("status.zoom") != zoom);

        app.setParameter("opacity", 0.25);
        app.doubleClick("step0.opacity.slider");
        QCOMPARE(app.parameter("opacity"), 1);
    }

    void readsTheStateOfControls()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start({m_photo});
        QVERIFY(!app.devices().isEmpty());
        app.waitForPicture();
        QCOMPARE(app.currentStep(), -1);
        QVERIFY(!app.isEnabled("undo") && !app.isEnabled("toolBar.undo") && !app.isChecked("clipping"));
        app.clickRow("library.list", app.findRow("library.list", "Invert"));
        app.trigger("clipping");
        QCOMPARE(app.stepNames(), QStringList("Invert"));
        QCOMPARE(app.currentStep(), 0);
        QVERIFY(app.isEnabled("undo") && app.isEnabled("toolBar.undo") && app.isChecked("clipping"));
        EXPECT_FAILURE(app.isEnabled("udno"), "no control called udno");
        EXPECT_FAILURE(app.isChecked("undo"), "cannot be checked");
    }

    void givesTheRestOfAnEditOnceItsProblemIsExpected()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start({m_photo});
        app.addFilter("invert");
        app.addFilter("test.broken");
        EXPECT_FAILURE(!app.result().isNull(), "call 4, after addFilter(test.broken)");
        app.waitForProblem();
        app.compare(app.result(), negative(), 0);
    }

    void aNewerDriverTakesOver()
    {
        m_app->start();
        std::unique_ptr<testkit::Driver> earlier = std::exchange(m_app, std::make_unique<testkit::Driver>());
        QEXPECT_FAIL("", "as it should", Continue);
        earlier->start();
        QVERIFY(earlier->failure().contains("newer Driver"));
        earlier.reset();
        QCOMPARE(qEnvironmentVariable("XDG_DATA_HOME"), m_app->path("data"));
    }

    void reordersAStackTooLongToShow()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.addFilter("invert");
        app.addFilter("gamma");
        for (int i = 0; i < 7; ++i)
            app.press("Ctrl+D");
        app.moveStep(0, 8);
        QCOMPARE(app.stepNames().indexOf("Invert"), 8);
        app.moveStep(8, 1);
        QCOMPARE(app.stepNames().indexOf("Invert"), 1);
    }

    void worksTheMenusOfRows()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start({m_photo});
        app.addFilter("gamma");
        app.enter("library.search", "invert");
        app.rightClickRow("library.list", 0);
        app.trigger("add");
        QCOMPARE(app.stepNames(), QStringList({"Gamma", "Invert"}));
        app.rightClickRow("steps.list", 0);
        app.trigger("deleteStep");
        QCOMPARE(app.stepNames(), QStringList("Invert"));
        app.choose("panelTabs", "History");
        EXPECT_FAILURE(app.rightClickRow("history", 0), "no menu");
    }

    void leavesTheTestsLogToTheTest()
    {
        QTest::failOnWarning(QRegularExpression("does not support"));
        m_app->start();
        m_app->trigger("new");
        QTest::ignoreMessage(QtWarningMsg, "the test's own");
        QVERIFY(m_app->waitUntil([] {
            qWarning("the test's own");
            return true;
        }));
    }

    void aScreenshotHasTheDialogInIt()
    {
        testkit::Driver &app = *m_app;
        app.start();
        app.trigger("new");
        QWidget *dialog = app.widget("new");
        QVERIFY(dialog);
        dialog->setPalette(QColor(Qt::magenta));
        const QPoint corner = app.widget("window")->mapFromGlobal(dialog->mapToGlobal(QPoint(2, 2)));
        QCOMPARE(app.screenshot().pixelColor(corner * qApp->devicePixelRatio()), QColor(Qt::magenta));
    }

    void readsTheResultAndTheTimingsAndExports()
    {
        testkit::Driver &app = *m_app;
        app.start();
        app.open(m_photo);
        app.addFilter("invert");
        app.compare(app.result(), negative(), 0);
        QVERIFY(std::ranges::any_of(app.timings(), [](const testkit::Timing &timing) {
            return timing.kind == "kernel" && timing.steps == QList{0} && timing.milliseconds > 0;
        }));
        QVERIFY(app.isShown("canvas"));
        QCOMPARE(app.canvas().size(), app.widget("canvas")->size() * qApp->devicePixelRatio());
        app.exportPicture(app.path("out/négatif.png"));
        app.compare(QImage(app.path("out/négatif.png")), negative(), 0);
        app.exportPicture(app.path("out/long.jpeg"));
        QCOMPARE(QImage(app.path("out/long.jpeg")).size(), ramp().size());
    }

    void restartsOnItsOwnStateAndWritesNothingBesideTheFixtures()
    {
        testkit::Driver &app = *m_app;
        app.setKernelCache(app.path("kernels"));
        app.start({m_photo});
        app.addFilter("invert");
        app.press("Ctrl+E");
        app.click("export.accept");
        QCOMPARE(app.waitForExport(), QStringList(app.path("Exported/photo.jpg")));
        app.start({m_photo});
        app.waitForPicture();
        QCOMPARE(app.stepNames(), QStringList("Invert"));
        QVERIFY(!QDir(app.path("kernels")).isEmpty());

        cleanup();
        QCOMPARE(QDir(m_fixtures.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot),
                 QStringList("photo.png"));
        init();
        m_app->start({m_photo});
        m_app->waitForPicture();
        QCOMPARE(m_app->stepNames(), QStringList());
    }

    void aPinnedDeviceIsTheOnlyOneUsed()
    {
        m_app->setDevice("no such device");
        m_app->start({m_photo});
        QVERIFY(m_app->waitForProblem().contains("no such device"));
        m_app->chooseDevice({});
        m_app->waitForPicture();
    }

    void failsWithTheReason()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        EXPECT_FAILURE(app.undo(), "not running");
        app.start();
        EXPECT_FAILURE(app.waitForPicture(), "no picture is open");
        EXPECT_FAILURE(app.open(app.path("absent.png")), "absent.png");
        app.open(m_photo);
        EXPECT_FAILURE(app.undo(), "toolBar.undo is disabled");
        EXPECT_FAILURE(app.addFilter("blur"), "no filter, look or preset");
        app.addFilter("gamma");
        EXPECT_FAILURE(app.setParameter("gama", 2), "step0.gamma.value");
        EXPECT_FAILURE(app.setParameter("gamma", 1e9), "above max");
        app.addFilter("test.broken");
        EXPECT_FAILURE(app.waitForPicture(), "filter.cl:1");
        app.trigger("new");
        EXPECT_FAILURE(app.undo(), "the dialog new is in the way");
        app.setTimeLimit(10ms);
        EXPECT_FAILURE(!app.waitForMessage("never").isEmpty(), "waited 0.01 s");
        app.setTimeLimit(4min);
        app.click("new.cancel");
        app.trigger("quit");
        QVERIFY(!app.isShown("window"));
        EXPECT_FAILURE(app.addFilter("invert"), "the window has closed");
    }

    void anUnexpectedDialogFailsAndDoesNotHang()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        QVERIFY(app.start());
        EXPECT_FAILURE(app.click("welcome.open"), "unexpected dialog \"Open\"");
        app.answerConfirmation(true);
        EXPECT_FAILURE(app.trigger("openFolder"), "answerFiles");
        app.answerFiles({});
        app.click("welcome.open");
        QCOMPARE(app.questions(), QStringList({"Open", "Open folder", "Open"}));

        auto *button = qobject_cast<QAbstractButton *>(app.widget("welcome.open"));
        QVERIFY(button);
        connect(button, &QAbstractButton::clicked, [button] { QMessageBox::information(button, "Surprise", {}); });
        app.answerFiles({});
        EXPECT_FAILURE(app.click("welcome.open"), "unexpected dialog \"Surprise\"");
    }

    void aFailedComparisonLeavesItsPictures()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start();
        QImage changed = ramp();
        changed.setPixel(30, 20, qRgb(30, 23, 40));
        QVERIFY(app.compare(changed, ramp(), 3));
        EXPECT_FAILURE(app.compare(changed, ramp(), 2), "the most is 3, at 30, 20");

        const auto kept = [&](const char *what) {
            return QImage(
                app.path(QStringLiteral("failures/tst_testkit-%1-%2.png").arg(QTest::currentTestFunction(), what)));
        };
        QCOMPARE(kept("actual"), changed);
        QCOMPARE(kept("expected"), ramp());
        QVERIFY(qRed(kept("difference").pixel(30, 20)) > 128 && qRed(kept("difference").pixel(31, 20)) < 128);
        QCOMPARE(kept("window").size(), app.screenshot().size());

        EXPECT_FAILURE(app.compare(ramp().copy(0, 0, 250, 199), ramp(), 255), "250 x 199");
        EXPECT_FAILURE(app.compare(ramp(), QImage(), 255), "expected picture is null");
    }
};

QTEST_MAIN(TestKitTest)
#include "tst_testkit.moc"
