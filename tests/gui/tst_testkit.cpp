// The test kit itself: what it can reach and set, and what it keeps to itself.

#include "gui/kitfixtures.h"

#include <QRegularExpression>

using namespace pixkiln;
using namespace std::chrono_literals;
using test::json;
using test::ramp;

namespace {

QImage negative()
{
    QImage picture = ramp();
    picture.invertPixels();
    return picture;
}

} // namespace

class TestKitTest : public test::KitRig
{
    Q_OBJECT

private Q_SLOTS:
    void init() { makeDriver(); }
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

    void stopsInTheMiddleOfADrag()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start({m_photo});
        app.addFilter("invert");
        app.holdButton();
        app.dragSlider("step0.opacity.slider", 0);
        app.compare(app.result(), ramp(), 0);
        app.dragSlider("step0.opacity.slider", 0.5);
        QVERIFY(app.widget("step0.opacity.slider")->property("sliderDown").toBool());
        app.releaseButton();
        QVERIFY(std::abs(app.parameter("opacity").toDouble() - 0.5) < 0.02);
        app.undo();
        QCOMPARE(app.parameter("opacity"), 1);

        app.addMask("brush");
        app.holdButton();
        app.dragOnPicture({{0.2, 0.2}, {0.8, 0.2}});
        QCOMPARE(app.result().pixel(125, 40), negative().pixel(125, 40));
        QCOMPARE(app.result().pixel(200, 120), ramp().pixel(200, 120));
        app.dragOnPicture({{0.8, 0.8}});
        QCOMPARE(app.result().pixel(200, 120), negative().pixel(200, 120));
        QCOMPARE(app.parameter("mask")["shapes"][0]["strokes"].toArray().size(), 1);
        EXPECT_FAILURE(app.undo(), "still down");
        EXPECT_FAILURE(app.releaseButton(), "not down");
    }

    void hitsPlacesBetweenScreenPixels()
    {
        m_app->start({m_photo});
        m_app->addFilter("invert");
        m_app->addMask("gradient");
        m_app->dragOnPicture({{0.1234, 0.2345}, {0.1456, 0.8765}});
        const QJsonValue gradient = m_app->parameter("mask")["shapes"][0];
        QCOMPARE(gradient["from"], json("[0.1234, 0.2345]"));
        QCOMPARE(gradient["to"], json("[0.1456, 0.8765]"));
    }

    void paintsWithAPen()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start({m_photo});
        app.addFilter("invert");
        app.addMask("brush");
        app.drawWithPen({{0.1, 0.3}, {0.9, 0.3}}, {0.1, 1});
        app.dragOnPicture({{0.1, 0.7}, {0.9, 0.7}});
        const QJsonValue strokes = app.parameter("mask")["shapes"][0]["strokes"];
        QCOMPARE(strokes[0]["pressures"], json("[0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1]"));
        QVERIFY(strokes[1]["pressures"].toArray().isEmpty());
        EXPECT_FAILURE(app.drawWithPen({{0.1, 0.3}}, {}), "1 places, but 0 pressures");
        EXPECT_FAILURE(app.drawWithPen({{0.1, 0.3}}, {2}), "from 0 to 1");
    }

    void killsItsWorkersAndDecoders()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.start({m_photo});
        app.addFilter("invert");
        app.waitForPicture();
        QVERIFY(app.killDecoders());
        EXPECT_FAILURE(app.killDecoders(), "no decoder is running");
        QVERIFY(app.killWorkers());
        app.exportPicture(app.path("out.png"));
        app.compare(QImage(app.path("out.png")), negative(), 0);
        app.undo();
        app.waitForPicture();
        QCOMPARE(app.colorAt({0.5, 0.5}).blue(), 40);
        app.quit();
        EXPECT_FAILURE(app.killWorkers(), "no worker is running");
    }

    void worksBrowseTheLoupeAndCompare()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        const QTemporaryDir trip;
        QVERIFY(ramp().save(trip.filePath("a.png")) && negative().save(trip.filePath("b.png")));
        QVERIFY(ramp().scaled(2500, 2000).save(trip.filePath("c.png")));
        app.setAutoWait(true);
        app.start({app.copyIn(trip.path())});
        app.clickPhoto("b.png");
        QVERIFY(app.openFile().startsWith(app.path("files/")) && app.openFile().endsWith("/b.png"));

        app.trigger("browse");
        app.clickPhoto("a.png", Qt::ControlModifier);
        QCOMPARE(app.selectedPhotos(), QStringList({"a.png", "b.png"}));
        app.trigger("compare");
        QCOMPARE(app.shownPhotos(), QStringList({"a.png", "b.png"}));
        app.clickPhoto("b.png");
        QCOMPARE(app.colorAt({0.5, 0.5}).blue(), 255 - 40);
        app.trigger("stars4");
        app.trigger("pick");
        QCOMPARE(app.annotations("b.png"), json("{'stars': 4, 'flag': 'pick'}").toObject());
        QCOMPARE(app.annotations("a.png"), QJsonObject());
        EXPECT_FAILURE(app.clickPhoto("c.png"), "no such photo among a.png, b.png");

        app.trigger("grid");
        app.clickPhoto("c.png");
        app.trigger("loupe");
        QVERIFY(std::abs(app.colorAt({0.9, 0.5}).red() - 225) <= 1);
        app.doubleClickPicture({0.2, 0.5});
        QVERIFY(std::abs(app.colorAt({0.2, 0.5}).red() - 50) <= 1);
        EXPECT_FAILURE(app.colorAt({0.9, 0.5}).isValid(), "out of view");
        EXPECT_FAILURE(!app.copyIn(trip.path()).isEmpty(), "is there already");
    }

    void reachesVersionsTextsAndTheAdjustPanel()
    {
        testkit::Driver &app = *m_app;
        app.start({m_photo});
        app.waitForPicture();
        app.setParameter("exposure", 0.5);
        QCOMPARE(app.stepNames(), QStringList("Adjust"));
        app.answerText("Titled");
        app.trigger("newVersion");
        app.trigger("addText");
        app.fill("canvas.text", "Lisbon\nMay");
        app.press("Esc");
        QCOMPARE(app.recipe()["steps"][1]["source"]["text"], "Lisbon\nMay");
        // The menu lists the versions only as it opens.
        app.trigger("version.Main");
        QCOMPARE(app.stepNames(), QStringList("Adjust"));
        app.trigger("version.Titled");
        QCOMPARE(app.stepNames().size(), 2);
    }

    void paintsWithOpenGlWhereThereIsADisplay()
    {
        testkit::Driver &app = *m_app;
        app.setFailureFolder(app.path("failures"));
        app.setOpenGl(true);
        if (QGuiApplication::platformName() == u"offscreen") {
            EXPECT_FAILURE(app.start(), "no OpenGL");
            return;
        }
        app.start({m_photo});
        app.addFilter("invert");
        app.addMask("rectangle");
        app.dragOnPicture({{0.05, 0.05}, {0.5, 0.95}});
        app.click("toolOptions.done");
        app.waitForPicture();
        QCOMPARE(app.colorAt({0.25, 0.5}).blue(), 255 - 40);
        QCOMPARE(app.colorAt({0.75, 0.5}).blue(), 40);
        app.trigger("devicePanel");
        QVERIFY2(app.text("device.frameRoute").contains("OpenGL"), qPrintable(app.text("device.frameRoute")));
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
