#pragma once

#include "editor/preview/previewer.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/pixelprobe.h"
#include "ui/canvas/shownpicture.h"
#include "ui/canvas/tools/tooldriver.h"

class QKeyEvent;
class QMouseEvent;
class QWheelEvent;

namespace pixkiln {

class CanvasTextEditor;
class NoticeButton;

/// The canvas's state. canvas.cpp keeps it up to date, canvasrequests.cpp decides what to render, canvaspaint.cpp
/// paints, and canvasinput.cpp takes events.
class Canvas::Private
{
public:
    /// In screen pixels. Hidden panes are null.
    struct Panes {
        QRect pinned, before, after;
    };
    struct Pinned {
        RenderRequest request;
        QString name;
    };
    enum class Gesture { None, Pan, Split, Tool };

    static constexpr double knobRadius = 15;

    Private(Canvas *canvas, Document *document, Previewer *previewer);

    /// Lays out the panes, requests any frames that they lack, and repaints.
    void refresh();
    void requestComparisons(const RenderRequest &shown);
    void requestPlaces();
    void updateNotice();
    void updateProgress();
    void updateReadout();
    void noteArrival(PreviewSlot slot);
    void layOutPanes();
    RenderRequest shownRequest() const;
    bool showsOverlay() const;
    bool showsTrial() const;
    bool isSplit() const { return view == View::Split || view == View::SplitTopBottom; }
    ToolContext context();
    void sample(QPointF at, std::function<void(const Color &)> sampled);
    QRectF toLogical(const QRect &screenRect) const;
    /// From the displayed full-size picture to widget coordinates.
    QTransform pictureToWidget() const;
    /// `at` in screen pixels from the top left of the pane that it is in.
    QPointF inPane(QPointF at) const;
    void zoomAround(double zoom, std::optional<QPointF> at);

    void update() const;
    void paint(QPainter &painter, FrameDrawer &drawer);
    void paintPane(QPainter &painter, FrameDrawer &drawer, const QRect &pane, const QRect &part, ShownPicture &picture,
                   bool isResult);
    void paintDifference(QPainter &painter, FrameDrawer &drawer);
    void paintSplit(QPainter &painter) const;
    void paintTags(QPainter &painter) const;
    /// The part of the result's pane that shows the "before" picture in a split, in screen pixels.
    QRect beforePart() const;
    QLineF splitLine() const;
    QPointF splitKnob() const;

    void mousePress(const QMouseEvent &event);
    void mouseMove(const QMouseEvent &event);
    void mouseRelease();
    void mouseDoubleClick(const QMouseEvent &event);
    void wheel(const QWheelEvent &event);
    void leave();
    bool claims(const QKeyEvent &event) const;
    bool keyPress(const QKeyEvent &event);
    void keyRelease(const QKeyEvent &event);
    bool windowKey(const QWidget &receiver, const QKeyEvent &event);
    bool takesSplit(QPointF at) const;
    bool canPan() const;
    void updateCursor();

    Canvas *q;
    Document *document;
    Previewer *previewer;
    CanvasTools *tools;

    View view = View::After;
    Baseline baseline = Baseline::Original;
    double split = 0.5;
    bool clipping = false;
    bool beforeHeld = false;
    /// The key is held and the frame is ready. Waiting for it avoids a flash of a coarse frame.
    bool beforeShown = false;
    std::optional<Pinned> pinned;
    Image brightSource; ///< See showHighlights().
    Inspection shownPass;

    double ratio = 1; ///< The device pixel ratio.
    Panes panes;
    Viewport viewport{maxZoom};
    std::pair<double, bool> reportedZoom{0, true};
    ShownPicture after, before, pinnedPicture;
    RecoloredFrame veil;
    PainterDrawer painterDrawer;
    QWidget *surface = nullptr; ///< Covers the canvas and paints in its place, if there is OpenGL.
    QBrush underlay;
    NoticeButton *notice;
    NoticeButton *progress;
    CanvasTextEditor *textEditor;
    QTimer slowTimer;
    QTimer reshapeTimer;
    bool isReshaping = false; ///< The picture's size keeps changing, as when an angle is dragged.

    ToolDriver driver;
    PixelProbe probe;
    Gesture gesture = Gesture::None;
    Qt::MouseButton gestureButton = Qt::NoButton;
    std::optional<QPointF> pointer;
    bool spaceHeld = false;
};

} // namespace pixkiln
