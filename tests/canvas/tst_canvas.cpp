#include "canvas/rig.h"

#include <QLineEdit>
#include <QSignalSpy>
#include <QTemporaryDir>

using namespace pixkiln;
using namespace pixkiln::test;

namespace {

Image flatPicture(QSize size, const Color &color)
{
    Image picture = Image::create(size, Depth::Bits8).value();
    for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x)
            picture.setPixel(x, y, color);
    }
    return picture;
}

/// How far left of the result's pane the pane `count` places before it lies, in screen pixels.
int paneShift(const CanvasRig &rig, int panes, int count)
{
    const int ratio = qRound(rig.canvas->devicePixelRatioF()), gap = 2 * ratio;
    return count * ((rig.canvas->width() * ratio - (panes - 1) * gap) / panes + gap);
}

QPoint screenPixel(const CanvasRig &rig, int x, int y)
{
    return (rig.at(x, y) * rig.canvas->devicePixelRatioF()).toPoint();
}

} // namespace

class CanvasTest : public QObject
{
    Q_OBJECT

    const Image m_small = testPicture({180, 140});
    const Image m_large = testPicture({2400, 1600});

private Q_SLOTS:
    void everyPixelLandsOnOneScreenPixel()
    {
        CanvasRig rig(m_small, {"invert"});
        QVERIFY(rig.settle());
        QCOMPARE(rig.canvas->zoom(), 1.0);
        const QImage look = rig.look();
        for (int y = 0; y < m_small.height(); ++y) {
            for (int x = 0; x < m_small.width(); ++x)
                QCOMPARE(look.pixel(screenPixel(rig, x, y)), inverted(pixelOf(m_small, x, y)));
        }
    }

    void onlyWhatIsVisibleIsRenderedAndItIsNotCopied()
    {
        CanvasRig rig(m_large, {"invert"});
        QVERIFY(rig.settle());
        const QSize screen = rig.canvas->size() * rig.canvas->devicePixelRatioF();
        const Frame &frame = rig.previewer.frame(PreviewSlot::After);
        QVERIFY(frame.isWhole());
        QCOMPARE(frame.shown.width(), qRound((640 - 28) * rig.canvas->devicePixelRatioF()));
        QCOMPARE(frame.shown.constBits(), frame.rendering.image.row(0));

        rig.canvas->setZoom(1);
        QVERIFY(rig.settle());
        QCOMPARE(frame.shown.size(), screen);
        QCOMPARE(rig.shownAt(1200, 800), inverted(pixelOf(m_large, 1200, 800)));
    }

    void otherStepsAreShownWhileANewOneCompiles()
    {
        const QTemporaryDir folder;
        CanvasRig rig(m_small, {"invert"});
        // The comment makes it a source that no cache has seen.
        const auto addKernel = [&](const QString &name, const QByteArray &mask) {
            const QString path =
                writeFile(folder.filePath(name),
                          "// " + folder.path().toUtf8()
                              + "\nkernel void f(global uint *p) { p[get_global_id(0)] &= " + mask + "; }");
            const Step step = rig.catalog.parseStep(path).value();
            rig.document.setFilters(rig.catalog.filters());
            rig.document.addSteps({step}, "Add");
        };
        addKernel("first.cl", "0xffffff00");
        QVERIFY(rig.settle());
        QList<qsizetype> leftOut;
        connect(&rig.previewer, &Previewer::frameArrived, this, [&](PreviewSlot slot) {
            if (slot == PreviewSlot::After)
                leftOut << rig.previewer.frame(slot).rendering.leftOut.size();
        });
        addKernel("second.cl", "0xffff00ff");
        QVERIFY(rig.settle());
        QCOMPARE(leftOut.first(), 1);
        QCOMPARE(leftOut.last(), 0);
        QCOMPARE(rig.shownAt(50, 50), inverted(pixelOf(m_small, 50, 50)) & 0xffff0000);
    }

    void aDraggedAngleEndsAtScreenScale()
    {
        CanvasRig rig(m_large, {"rotate"});
        QVERIFY(rig.settle());
        for (int angle = 1; angle <= 10; ++angle)
            rig.document.setValue(rig.idAt(0), "angle", angle);
        QVERIFY(rig.settle());
        QCOMPARE(rig.previewer.frame(PreviewSlot::After).request.scale, rig.canvas->zoom());
    }

    void theWheelZoomsAroundThePointer()
    {
        CanvasRig rig(m_large);
        rig.canvas->setZoom(0.8);
        const QPointF held = rig.at(1100, 900);
        for (int i = 0; i < 30; ++i) {
            rig.turnWheel(rig.canvas, held, 1);
            QVERIFY(QLineF(rig.at(1100, 900), held).length() <= 1.5 + rig.canvas->zoom());
        }
        QCOMPARE(rig.canvas->zoom(), Canvas::maxZoom);
        for (int i = 0; i < 40; ++i)
            rig.turnWheel(rig.canvas, held, -1);
        QVERIFY(rig.canvas->isFit());
    }

    void magnifiedPixelsAreCrispSquares()
    {
        CanvasRig rig(m_large);
        rig.canvas->setZoom(32);
        QVERIFY(rig.settle());
        const QImage look = rig.look();
        const QPoint corner = screenPixel(rig, 1203, 802);
        for (const QPoint inside : {QPoint(0, 0), QPoint(31, 0), QPoint(0, 31), QPoint(31, 31)})
            QCOMPARE(look.pixel(corner + inside), pixelOf(m_large, 1203, 802));
        QCOMPARE(look.pixel(corner + QPoint(32, 32)), pixelOf(m_large, 1204, 803));
        QCOMPARE(look.pixel(corner - QPoint(1, 1)), pixelOf(m_large, 1202, 801));
    }

    void draggingAndArrowsPanButNotOutOfSight()
    {
        CanvasRig rig(m_large);
        rig.doubleClick(rig.canvas, {320, 240});
        QCOMPARE(rig.canvas->zoom(), 1.0);
        const QPointF start = rig.at(0, 0);
        rig.drag(rig.canvas, {300, 200}, {360, 230});
        QCOMPARE(rig.at(0, 0), start + QPointF(60, 30));
        rig.key(Qt::Key_Right);
        QCOMPARE(rig.at(0, 0), start + QPointF(0, 30));
        for (int i = 0; i < 5; ++i)
            rig.drag(rig.canvas, {10, 10}, {610, 430});
        QCOMPARE(rig.at(0, 0), QPointF(14, 14));
        rig.doubleClick(rig.canvas, {320, 240});
        QVERIFY(rig.canvas->isFit());
    }

    void theCanvasIsNeverEmpty()
    {
        CanvasRig rig(m_small);
        // Frames arrive through the event loop, so each of these looks comes before its frame.
        rig.document.reset(flatPicture({2400, 1600}, {1, 0, 0, 1}),
                           History({.steps = {*rig.catalog.parseStep("invert")}}));
        QCOMPARE(rig.shownAt(100, 100), qRgb(255, 0, 0));
        QVERIFY(rig.settle());
        rig.canvas->setZoom(2);
        QCOMPARE(rig.look().pixel(5, 5), qRgb(0, 255, 255));
        QVERIFY(rig.settle());
        rig.canvas->zoomToFit();
        QCOMPARE(rig.shownAt(100, 100), qRgb(0, 255, 255));
    }

    void theSplitIsDraggedAndTurned()
    {
        CanvasRig rig(m_small, {"invert"});
        rig.canvas->setView(Canvas::View::Split);
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(50, 135), pixelOf(m_small, 50, 135));
        QCOMPARE(rig.shownAt(130, 135), inverted(pixelOf(m_small, 130, 135)));
        rig.drag(rig.canvas, rig.at(90, 10), rig.at(170, 10));
        QCOMPARE(rig.shownAt(130, 135), pixelOf(m_small, 130, 135));
        for (int i = 0; i < 10; ++i)
            rig.key(Qt::Key_Comma);
        QCOMPARE(rig.shownAt(130, 135), inverted(pixelOf(m_small, 130, 135)));

        rig.canvas->setSplit(0.5);
        rig.doubleClick(rig.canvas, rig.at(90, 87));
        QCOMPARE(rig.canvas->view(), Canvas::View::SplitTopBottom);
        QCOMPARE(rig.shownAt(177, 5), pixelOf(m_small, 177, 5));
        QCOMPARE(rig.shownAt(177, 135), inverted(pixelOf(m_small, 177, 135)));
    }

    void sideBySideStaysAlignedUnderCropRotationAndPan()
    {
        CanvasRig rig(m_large, {"invert", "crop:x=200,y=100,width=1500,height=1400", "rotate:angle=90"});
        rig.document.setCurrentStep({});
        rig.canvas->setView(Canvas::View::SideBySide);
        rig.canvas->setZoom(1);
        rig.drag(rig.canvas, {100, 100}, {130, 112});
        QVERIFY(rig.settle());
        const QImage look = rig.look();
        for (const QPoint place : {QPoint(700, 750), QPoint(640, 800)}) {
            const QRgb source = pixelOf(m_large, 200 + place.y(), 100 + 1399 - place.x());
            const QPoint after = screenPixel(rig, place.x(), place.y());
            QCOMPARE(look.pixel(after), inverted(source));
            QCOMPARE(look.pixel(after - QPoint(paneShift(rig, 2, 1), 0)), source);
        }
    }

    void holdingAKeyShowsTheOriginalUnlessTyping()
    {
        CanvasRig rig(m_small, {"exposure:stops=0", "invert"});
        QVERIFY(rig.settle());
        QTest::keyPress(rig.window->windowHandle(), Qt::Key_Backslash);
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(90, 130), pixelOf(m_small, 90, 130));
        QTest::keyRelease(rig.window->windowHandle(), Qt::Key_Backslash);
        QCOMPARE(rig.shownAt(90, 130), inverted(pixelOf(m_small, 90, 130)));

        rig.document.setCurrentStep(rig.idAt(0));
        auto *field = rig.find<QLineEdit>("step0.stops.value");
        field->setFocus();
        QTest::keyPress(rig.window->windowHandle(), 'b');
        QVERIFY(field->text().contains('b'));
        QCOMPARE(rig.shownAt(90, 130), inverted(pixelOf(m_small, 90, 130)));
    }

    void differenceIsOfTheWholeEditOrOfOneStep()
    {
        CanvasRig rig(flatPicture({200, 200}, {0.2, 0.4, 1, 1}), {"fill:color=#405060", "invert"});
        rig.canvas->setView(Canvas::View::Difference);
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(100, 190), qRgb(0xbf - 0x33, 0xaf - 0x66, 0xff - 0x9f));
        rig.canvas->setBaseline(Canvas::Baseline::WithoutStep);
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(100, 190), qRgb(0xbf - 0x40, 0xaf - 0x50, 0x9f - 0x60));
    }

    void aSnapshotKeepsItsLookAndFollowsTheCrop()
    {
        CanvasRig rig(m_small, {"invert"});
        rig.canvas->pinSnapshot();
        removeSteps(rig.document, {rig.idAt(0)});
        rig.addStep("crop:x=20,y=10,width=150,height=120");
        rig.canvas->setView(Canvas::View::SideBySide);
        QVERIFY(rig.settle());
        const QPoint after = screenPixel(rig, 70, 110), pinned = after - QPoint(paneShift(rig, 3, 2), 0);
        QCOMPARE(rig.look().pixel(after), pixelOf(m_small, 90, 120));
        QCOMPARE(rig.look().pixel(pinned), inverted(pixelOf(m_small, 90, 120)));

        rig.canvas->pinReference(flatPicture({900, 900}, {0, 1, 0, 1}), "green");
        QVERIFY(rig.settle());
        QCOMPARE(rig.look().pixel(pinned), qRgb(0, 255, 0));
        rig.canvas->unpin();
        QVERIFY(!rig.canvas->hasPinned());
    }

    void transparencyShowsACheckerboard()
    {
        CanvasRig rig(flatPicture({200, 200}, {1, 0, 0, 0}));
        QVERIFY(rig.settle());
        const int side = qRound(8 * rig.canvas->devicePixelRatioF());
        QVERIFY(rig.shownAt(2, 2) != rig.shownAt(2 + side, 2));
        QCOMPARE(rig.shownAt(2, 2), rig.shownAt(2 + side, 2 + side));
        QCOMPARE(qRed(rig.shownAt(2, 2)), qBlue(rig.shownAt(2, 2)));
    }

    void clippingIsMarked()
    {
        Image picture = flatPicture({50, 50}, {0.4, 0.4, 0.4, 1});
        picture.setPixel(10, 10, {0.2, 1, 0.2, 1});
        picture.setPixel(20, 10, {0, 0, 0, 1});
        CanvasRig rig(picture);
        rig.canvas->setClippingShown(true);
        QVERIFY(rig.settle());
        QCOMPARE(QColor(rig.shownAt(10, 10)).hue(), 0);
        PK_COMPARE_NEAR(QColor(rig.shownAt(20, 10)).hue(), 225, 20);
        QCOMPARE(rig.shownAt(30, 10), qRgb(102, 102, 102));
    }

    void aLinearPictureIsShownInTheDisplaysColorsWithoutBands()
    {
        Image picture = Image::create({50, 50}, Depth::Float).value();
        for (int y = 0; y < 50; ++y)
            for (int x = 0; x < 50; ++x)
                picture.setPixel(x, y,
                                 {0, x <= 10 ? x / 255. / 12.92 : std::pow((x / 255. + 0.055) / 1.055, 2.4), 0, 1});
        picture.setColorSpace({.name = "Linear", .curve = TransferCurve::power(1)});
        CanvasRig rig(picture);
        QVERIFY(rig.settle());
        for (int x = 0; x < 50; ++x)
            QCOMPARE(qGreen(rig.shownAt(x, 25)), x);
    }

    void numbersAreThePicturesOwnAndNotTheDisplays()
    {
        // In sRGB, which the display has, this green of Display P3 is out of range: its red is below 0.
        const Color green{0.2, 0.8, 0.2, 1};
        Image picture = flatPicture({50, 50}, green);
        picture.setPixel(10, 10, {1, 0.4, 0.4, 1});
        picture.setColorSpace({.name = "Wide",
                               .curve = TransferCurve::power(1.8),
                               .toXyz = {{0.5151, 0.2920, 0.1571, 0.2412, 0.6922, 0.0666, -0.0011, 0.0419, 0.7841}}});
        CanvasRig rig(picture);
        rig.canvas->setClippingShown(true);
        QVERIFY(rig.settle());
        QCOMPARE(qRed(rig.shownAt(30, 30)), 0);
        QCOMPARE_GT(qGreen(rig.shownAt(30, 30)), 204);
        QCOMPARE(QColor(rig.shownAt(10, 10)).hue(), 0);
        QVERIFY(waitFor([&] { return rig.previewer.histogram().red[51] == 50 * 50 - 1; }));

        rig.canvas->setClippingShown(false);
        std::optional<PixelReadout> seen;
        connect(rig.canvas, &Canvas::pixelHovered, [&](const PixelReadout &readout) { seen = readout; });
        rig.hover(rig.canvas, rig.at(30.5, 30.5));
        QVERIFY(waitFor([&] { return seen.has_value(); }));
        QCOMPARE(seen.value_or(PixelReadout()).after, green);
    }

    void theReadoutIsExactAtAnyZoom_data()
    {
        QTest::addColumn<double>("zoom");
        QTest::newRow("fit") << 0.0;
        QTest::newRow("400%") << 4.0;
    }
    void theReadoutIsExactAtAnyZoom()
    {
        QFETCH(double, zoom);
        CanvasRig rig(m_large, {"crop:x=300,y=200", "invert"});
        rig.canvas->setZoom(zoom);
        QVERIFY(rig.settle());
        std::optional<PixelReadout> seen;
        connect(rig.canvas, &Canvas::pixelHovered, [&](const PixelReadout &readout) { seen = readout; });
        QSignalSpy left(rig.canvas, &Canvas::pixelLeft);
        rig.hover(rig.canvas, {330, 250});
        QVERIFY(waitFor([&] { return seen.has_value(); }));
        const PixelReadout readout = seen.value_or(PixelReadout());
        QVERIFY(QLineF(rig.at(readout.place.x(), readout.place.y()), {330, 250}).length() < 6);
        const Color source = m_large.pixel(readout.place.x() + 300, readout.place.y() + 200);
        QCOMPARE(readout.before, source);
        PK_COMPARE_NEAR(readout.after.g, 1 - source.g, 1e-6);
        rig.hover(rig.canvas, {800, 250});
        QCOMPARE(left.size(), 1);
    }

    void theHistogramCoversTheWholePictureWhenZoomedIn()
    {
        Image picture = flatPicture({2400, 1600}, {0.2, 0.2, 0.2, 1});
        for (int y = 0; y < 400; ++y)
            std::fill_n(reinterpret_cast<QRgb *>(picture.row(y)), 2400, qRgb(0, 0, 0));
        CanvasRig rig(picture);
        rig.canvas->setZoom(8);
        rig.addStep("invert");
        const Histogram &histogram = rig.previewer.histogram();
        QVERIFY(waitFor([&] { return histogram.gray[204] > 0; }));
        PK_COMPARE_NEAR(double(histogram.gray[204]) / histogram.pixels, 0.75, 0.02);
        PK_COMPARE_NEAR(double(histogram.highlightsClipped) / histogram.pixels, 0.25, 0.02);
    }

    void aFilterThatNeedsFullSizeSaysSo()
    {
        CanvasRig rig(m_large, {"test.corners"});
        QWidget *notice = rig.find("canvas.fullSizeNotice");
        QVERIFY(notice->isVisible());
        QVERIFY(notice->accessibleName().contains("<b>Corners</b>"));
        rig.click("canvas.fullSizeNotice");
        QCOMPARE(rig.canvas->zoom(), 1.0);
        QVERIFY(!notice->isVisible());
    }

    void onlyTheNewestWaitingRequestIsRendered()
    {
        CanvasRig rig(m_small, {"fill"});
        QVERIFY(rig.settle());
        // The worker is kept busy, so that everything after the first change has to wait.
        rig.addStep("test.stuck:forever=true");
        QSignalSpy arrived(&rig.previewer, &Previewer::frameArrived);
        for (int level = 1; level <= 50; ++level)
            rig.document.setValue(rig.idAt(0), "color", QColor(level, 0, 0).name());
        removeSteps(rig.document, {rig.idAt(1)});
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(5, 5), qRgb(50, 0, 0));
        QCOMPARE(arrived.size(), 1);
    }

    void staleWorkThatRunsLongIsCanceled()
    {
        CanvasRig rig(m_small, {"invert", "test.stuck"}, {.timeLimit = std::chrono::hours(1)});
        QVERIFY(rig.settle());
        rig.document.setValue(rig.idAt(1), "forever", true);
        QVERIFY(waitFor([&] { return !rig.previewer.isUpToDate(); }));
        QTest::qWait(50); // Only so that the job is likely to have started; the test holds either way.
        rig.document.setStepEnabled(rig.idAt(0), false);
        rig.document.setValue(rig.idAt(1), "forever", false);
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(5, 5), pixelOf(m_small, 5, 5));
        QVERIFY(!rig.document.problem(rig.idAt(1)));
    }

    void aStepThatFailsIsMarkedAndTheRestIsShown()
    {
        CanvasRig rig(m_small, {"test.broken", "invert"});
        QVERIFY(rig.settle());
        QCOMPARE(rig.document.problem(rig.idAt(0)).value_or(Error()).kind, Error::Kind::Compile);
        QCOMPARE(rig.stepCount(), 2);
        QCOMPARE(rig.shownAt(5, 5), inverted(pixelOf(m_small, 5, 5)));
    }

    void aWrongDeviceIsReportedAndAnotherCanBeChosen()
    {
        CanvasRig rig(m_small, {"invert"}, {.device = "no such device"});
        QVERIFY(waitFor([&] { return rig.previewer.error().has_value(); }));
        QVERIFY(!rig.previewer.device());
        QVERIFY(!rig.previewer.devices().isEmpty());
        QCOMPARE(rig.shownAt(5, 5), pixelOf(m_small, 5, 5));

        Timings timings;
        connect(&rig.previewer, &Previewer::timed, [&](const Timings &latest) { timings = latest; });
        rig.previewer.setDevice({});
        QVERIFY(waitFor([&] { return rig.previewer.isUpToDate() && !timings.isEmpty(); }));
        QVERIFY(rig.previewer.device());
        QVERIFY(totalMs(timings, Timing::Category::Kernel) > 0);
        QCOMPARE(rig.shownAt(5, 5), inverted(pixelOf(m_small, 5, 5)));
    }
};

QTEST_MAIN(CanvasTest)
#include "tst_canvas.moc"
