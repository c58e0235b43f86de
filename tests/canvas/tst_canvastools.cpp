#include "canvas/rig.h"

#include <QAction>
#include <QComboBox>
#include <QJsonArray>
#include <QtMath>

using namespace pixkiln;
using namespace pixkiln::test;
using Mode = CanvasTools::Mode;

namespace {

QRect cropOf(const CanvasRig &rig)
{
    return {rig.value("x").toInt(), rig.value("y").toInt(), rig.value("width").toInt(), rig.value("height").toInt()};
}

/// Adds a shape through the step editor's menu.
void addMask(CanvasRig &rig, const QString &shape)
{
    rig.find<QAction>(
           QString("step%1.mask.add.%2").arg(stepIndex(rig.document.recipe(), rig.document.currentStep())).arg(shape))
        ->trigger();
}

template <typename Form>
Form lastShape(const CanvasRig &rig)
{
    return std::get<Form>(rig.step().mask.shapes.last().form);
}

} // namespace

class CanvasToolsTest : public QObject
{
    Q_OBJECT

    /// It fits the canvas at 100%, so places on it are whole pixels of the widget.
    const Image m_picture = testPicture({400, 300});

    bool isInverted(CanvasRig &rig, int x, int y) const
    {
        return rig.shownAt(x, y) == inverted(pixelOf(m_picture, x, y));
    }
    bool isUntouched(CanvasRig &rig, int x, int y) const { return rig.shownAt(x, y) == pixelOf(m_picture, x, y); }

private Q_SLOTS:
    void pointsRadiiAnglesAndRectanglesHaveHandles()
    {
        CanvasRig rig(m_picture, {"test.everything"});
        rig.drag(rig.canvas, rig.at(100, 150), rig.at(120, 180));
        QCOMPARE(rig.value("center"), QJsonValue(QJsonArray{0.3, 0.6}));
        QCOMPARE(rig.historyCount(), 1);

        rig.drag(rig.canvas, rig.at(120 + 72, 180), rig.at(120, 260));
        QCOMPARE(rig.value("angle").toDouble(), 90.0);
        rig.drag(rig.canvas, rig.at(120, 180 + 72), rig.at(60, 123), Qt::ShiftModifier);
        QCOMPARE(rig.value("angle").toDouble(), -135.0);

        rig.drag(rig.canvas, rig.at(155, 200), rig.at(190, 180));
        PK_COMPARE_NEAR(rig.value("radius").toDouble(), 70, 0.6);

        rig.drag(rig.canvas, rig.at(360, 180), rig.at(380, 240));
        QCOMPARE(rig.value("area"), QJsonValue(QJsonArray{0.6, 0.2, 0.35, 0.6}));
        rig.drag(rig.canvas, rig.at(310, 150), rig.at(430, 120));
        QCOMPARE(rig.value("area"), QJsonValue(QJsonArray{0.65, 0.1, 0.35, 0.6}));
        QCOMPARE(rig.historyCount(), 6);
    }

    void handlesFollowLaterGeometryAndTheKeyboard()
    {
        CanvasRig rig(m_picture, {"test.everything", "rotate:angle=90"});
        rig.document.setCurrentStep(rig.idAt(0));
        // The input's (x, y) shows at (300 - y, x).
        rig.drag(rig.canvas, rig.at(150, 100), rig.at(240, 160));
        QCOMPARE(rig.value("center"), QJsonValue(QJsonArray{0.4, 0.2}));
        rig.key(Qt::Key_H);
        rig.key(Qt::Key_Down, Qt::ShiftModifier);
        QCOMPARE(rig.value("center"), QJsonValue(QJsonArray{0.425, 0.2}));
    }

    void cropIsFramedOnTheWholePicture()
    {
        CanvasRig rig(m_picture, {"invert"});
        rig.canvas->tools()->start(Tool::Kind::Crop);
        QCOMPARE(rig.canvas->tools()->mode(), Mode::Crop);
        rig.drag(rig.canvas, rig.at(50, 40), rig.at(250, 200));
        QCOMPARE(cropOf(rig), QRect(50, 40, 200, 160));
        rig.drag(rig.canvas, rig.at(250, 80), rig.at(280, 110));
        QCOMPARE(cropOf(rig), QRect(50, 40, 230, 160));
        rig.drag(rig.canvas, rig.at(100, 100), rig.at(10, 130));
        QCOMPARE(cropOf(rig), QRect(0, 70, 230, 160));
        rig.key(Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE(cropOf(rig), QRect(10, 70, 230, 160));

        QVERIFY(rig.settle());
        QVERIFY(isInverted(rig, 50, 100));
        QVERIFY(qGray(rig.shownAt(380, 20)) < qGray(inverted(pixelOf(m_picture, 380, 20))));
        rig.key(Qt::Key_Return);
        QVERIFY(rig.settle());
        QVERIFY(!rig.find("toolOptions")->isVisible());
        QCOMPARE(rig.shownAt(0, 0), inverted(pixelOf(m_picture, 10, 70)));
    }

    void cropKeepsItsProportions()
    {
        CanvasRig rig(m_picture);
        rig.canvas->tools()->start(Tool::Kind::Crop);
        auto *aspects = rig.find<QComboBox>("toolOptions.aspect");
        aspects->setFocus();
        while (aspects->currentText() != "2 : 1")
            rig.key(Qt::Key_Down);
        QCOMPARE(cropOf(rig), QRect(0, 50, 400, 200));
        rig.drag(rig.canvas, rig.at(400, 250), rig.at(200, 150));
        QCOMPARE(cropOf(rig), QRect(0, 50, 200, 100));
        rig.drag(rig.canvas, rig.at(100, 150), rig.at(100, 340));
        QCOMPARE(cropOf(rig), QRect(0, 50, 400, 200));
        rig.key(Qt::Key_X);
        QCOMPARE(cropOf(rig), QRect(125, 0, 150, 300));
    }

    void escapeTakesBackTheToolAndNothingElse()
    {
        CanvasRig rig(m_picture, {"invert"});
        const Recipe before = rig.document.recipe();
        rig.canvas->tools()->start(Tool::Kind::Crop);
        rig.drag(rig.canvas, rig.at(50, 40), rig.at(250, 200));
        rig.key(Qt::Key_Escape);
        QVERIFY(rig.document.recipe() == before);
        QCOMPARE(rig.historyCount(), 0);

        rig.addStep("crop:x=10,y=10,width=100,height=100");
        rig.click("step1.canvas-tool");
        rig.drag(rig.canvas, rig.at(60, 60), rig.at(120, 120));
        QCOMPARE(cropOf(rig), QRect(70, 70, 100, 100));
        rig.document.setStepEnabled(rig.idAt(0), false);
        rig.click("toolOptions.cancel");
        QCOMPARE(cropOf(rig), QRect(10, 10, 100, 100));
        QVERIFY(!rig.document.step(rig.idAt(0)).enabled);
        QCOMPARE(rig.canvas->tools()->mode(), Mode::Handles);
    }

    void undoingAStepInTheMiddleOfADragEndsTheTool()
    {
        CanvasRig rig(m_picture);
        rig.canvas->tools()->start(Tool::Kind::Crop);
        rig.press(rig.canvas, rig.at(400, 300));
        rig.document.undo();
        rig.hover(rig.canvas, rig.at(200, 200));
        rig.release(rig.canvas, rig.at(200, 200));
        QCOMPARE(rig.stepCount(), 0);
        QCOMPARE(rig.canvas->tools()->mode(), Mode::Handles);
    }

    void aDrawnLineBecomesLevelOrUpright()
    {
        CanvasRig rig(m_picture);
        rig.canvas->tools()->start(Tool::Kind::Straighten);
        const QString angle = rig.document.filterOf(rig.idAt(0))->tool.parameters.first();
        rig.drag(rig.canvas, {200, 200}, {440, 212});
        const double first = -qRadiansToDegrees(std::atan(12 / 240.0));
        PK_COMPARE_NEAR(rig.value(angle).toDouble(), first, 0.01);
        QVERIFY(rig.value("crop").toBool());
        // This line is drawn on the turned picture, and leans to the left.
        rig.drag(rig.canvas, {330, 330}, {312, 150});
        PK_COMPARE_NEAR(rig.value(angle).toDouble(), first + qRadiansToDegrees(std::atan(0.1)), 0.02);
        rig.key(Qt::Key_Right);
        PK_COMPARE_NEAR(rig.value(angle).toDouble(), first + qRadiansToDegrees(std::atan(0.1)) + 0.1, 0.02);
    }

    void quarterTurnsGoAround()
    {
        CanvasRig rig(m_picture);
        rig.canvas->tools()->start(Tool::Kind::Straighten);
        for (int i = 0; i < 3; ++i)
            rig.click("toolOptions.turn-right");
        QCOMPARE(rig.value("angle").toDouble(), -90.0);
        QCOMPARE(rig.historyCount(), 4);
    }

    void cornersAreDraggedButNotIntoADent()
    {
        CanvasRig rig(m_picture);
        rig.addStep("test.corners");
        QCOMPARE(rig.canvas->tools()->mode(), Mode::Corners);
        rig.drag(rig.canvas, rig.at(400, 0), rig.at(360, 60));
        QCOMPARE(rig.value("b"), QJsonValue(QJsonArray{0.9, 0.2}));
        rig.drag(rig.canvas, rig.at(0, 0), rig.at(360, 270));
        const QPointF a = toPoint(rig.value("a"));
        QVERIFY(a.x() > 0.2);
        QVERIFY(a.y() < 1 - a.x() * 0.8 / 0.9);
    }

    void perspectiveSquaresUpWhatTheCornersHold()
    {
        CanvasRig rig(m_picture);
        rig.canvas->tools()->start(Tool::Kind::Corners);
        const std::array<QPointF, 4> corners{{{0, 0}, {400, 0}, {400, 300}, {0, 300}}};
        for (const QPointF corner : corners)
            rig.drag(rig.canvas, rig.at(corner.x(), corner.y()), rig.at(40 + corner.x() / 2, 60 + corner.y() / 2));
        rig.key(Qt::Key_Return);
        QVERIFY(rig.settle());
        QCOMPARE(rig.document.geometry().size, QSize(200, 150));
        QCOMPARE(rig.shownAt(100, 70), pixelOf(m_picture, 140, 130));
    }

    void theEyedropperReadsWhatTheStepReceives()
    {
        CanvasRig rig(m_picture, {"fill:color=#204060", "invert", "fill:color=#ff000080"});
        rig.click("step2.color.eyedropper");
        QCOMPARE(rig.canvas->tools()->mode(), Mode::Eyedropper);
        rig.click(rig.canvas, rig.at(100, 100));
        QVERIFY(waitFor([&] { return rig.canvas->tools()->mode() == Mode::Handles; }));
        QCOMPARE(rig.value("color").toString(), "#dfbf9f80");

        rig.document.setStepEnabled(rig.idAt(1), false);
        rig.click("step2.color.eyedropper");
        rig.key(Qt::Key_Left);
        rig.key(Qt::Key_Return);
        QVERIFY(waitFor([&] { return rig.canvas->tools()->mode() == Mode::Handles; }));
        QCOMPARE(rig.value("color").toString(), "#20406080");
    }

    void aGradientIsDrawnWithAnOverlay()
    {
        CanvasRig rig(m_picture, {"fill:color=#000000"});
        addMask(rig, "gradient");
        rig.drag(rig.canvas, rig.at(40, 90), rig.at(40, 210));
        QCOMPARE(lastShape<GradientMask>(rig), (GradientMask{{0.1, 0.3}, {0.1, 0.7}}));
        QVERIFY(rig.settle());
        QVERIFY(qRed(rig.shownAt(300, 20)) > 100);
        QVERIFY(isUntouched(rig, 300, 280));
        rig.key(Qt::Key_O);
        QCOMPARE(rig.shownAt(300, 20), qRgb(0, 0, 0));

        rig.click("step0.mask.0.invert");
        QVERIFY(rig.settle());
        QVERIFY(isUntouched(rig, 300, 20));
    }

    void theOverlayStepsAsideForASlider()
    {
        CanvasRig rig(m_picture, {"exposure"});
        addMask(rig, "ellipse");
        QVERIFY(rig.canvas->tools()->isOverlayShown());
        rig.type("step0.stops.value", "-1");
        QVERIFY(!rig.canvas->tools()->isOverlayShown());
        rig.drag(rig.canvas, rig.at(200, 150), rig.at(230, 150));
        QVERIFY(rig.canvas->tools()->isOverlayShown());
    }

    void aMaskLandsWhereItIsDrawnOnACroppedAndTurnedPicture()
    {
        CanvasRig rig(m_picture, {"crop:x=100,y=0,width=300,height=240", "rotate:angle=90", "fill:color=#00ff00"});
        addMask(rig, "ellipse");
        rig.drag(rig.canvas, rig.at(20, 20), rig.at(140, 80));
        const auto ellipse = lastShape<EllipseMask>(rig);
        PK_COMPARE_NEAR(ellipse.center.x(), (100 + 50) / 400.0, 1e-4);
        PK_COMPARE_NEAR(ellipse.center.y(), (240 - 80) / 300.0, 1e-4);
        rig.click("toolOptions.done");
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(118, 50), qRgb(0, 255, 0));
        QCOMPARE(rig.shownAt(80, 88), pixelOf(m_picture, 100 + 88, 239 - 80));
    }

    void theBrushPaintsAndErases()
    {
        CanvasRig rig(m_picture, {"invert"});
        addMask(rig, "brush");
        rig.type("toolOptions.size.value", "20");
        rig.type("toolOptions.softness.value", "0");
        rig.drag(rig.canvas, rig.at(60, 100), rig.at(300, 100));
        rig.key(Qt::Key_BracketLeft);
        rig.drag(rig.canvas, rig.at(200, 40), rig.at(200, 160), Qt::AltModifier);
        QCOMPARE(lastShape<BrushMask>(rig).strokes.last().radius, 0.08);
        QCOMPARE(rig.historyCount(), 3);

        // And by keyboard, from where the pointer was left.
        rig.key(Qt::Key_Down, Qt::ShiftModifier);
        rig.key(Qt::Key_Down, Qt::ShiftModifier);
        rig.key(Qt::Key_Right, Qt::ControlModifier);
        rig.key(Qt::Key_Escape);
        QVERIFY(rig.settle());
        QVERIFY(isInverted(rig, 100, 127));
        QVERIFY(isUntouched(rig, 100, 133));
        QVERIFY(isUntouched(rig, 200, 100));
        QVERIFY(isInverted(rig, 204, 240));
    }

    void rangesAreSampledAndShapesCombine()
    {
        CanvasRig rig(m_picture, {"fill:color=#666666", "invert"});
        addMask(rig, "luminance");
        rig.click(rig.canvas, rig.at(10, 10));
        QVERIFY(waitFor([&] { return lastShape<LuminanceMask>(rig).low == 0.3; }));
        QCOMPARE(lastShape<LuminanceMask>(rig).high, 0.5);

        addMask(rig, "ellipse");
        rig.find("step1.mask.1.combine.value")->setFocus();
        rig.key(Qt::Key_Down);
        QCOMPARE(rig.step().mask.shapes[1].combine, MaskShape::Combine::Subtract);
        rig.click("toolOptions.done");
        QVERIFY(rig.settle());
        QCOMPARE(rig.shownAt(200, 150), qRgb(0x66, 0x66, 0x66));
        QCOMPARE(rig.shownAt(10, 10), qRgb(0x99, 0x99, 0x99));

        addMask(rig, "color");
        rig.click(rig.canvas, rig.at(10, 10));
        QVERIFY(waitFor([&] { return lastShape<ColorMask>(rig).color.toText() == "#666666"; }));
        rig.type("step1.mask.feather.value", "2,5");
        QCOMPARE(rig.step().mask.feather, 0.025);
        rig.click("step1.mask.invert.value");
        QVERIFY(rig.step().mask.invert);
        for (int i = 0; i < 3; ++i)
            rig.click("step1.mask.0.remove");
        QVERIFY(rig.step().mask == Mask());
        QCOMPARE(rig.canvas->tools()->mode(), Mode::Handles);
    }
};

QTEST_MAIN(CanvasToolsTest)
#include "tst_canvastools.moc"
