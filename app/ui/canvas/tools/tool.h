#pragma once

#include "editor/document/document.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/canvas/tools/pointermath.h"

#include <QLineF>
#include <QTransform>

class QPainter;

namespace pixkiln {

/// What a tool works on, and where that lies in the canvas widget. A drag keeps the context that it began with.
struct ToolContext {
    /// Reads the step's input at a position in the widget, and passes its stored color to the callback later.
    using Sampler = std::function<void(QPointF, std::function<void(const Color &)>)>;

    Document *document = nullptr;
    CanvasTools *tools = nullptr;
    StepId id;        ///< Null if there is no step to work on. Without a picture, `document` is null too.
    FilterPtr filter; ///< Null for a group.
    QSize inputSize;
    QTransform inputToWidget;
    QTransform sourceToWidget;
    QRectF pane;
    QRectF picture;       ///< The visible part of the picture.
    double pixelSide = 1; ///< The size of a picture pixel, in widget units.
    Sampler sample;
    QSize sourceSize; ///< Of the photo, or of the layer that holds the step.
    QTransform resultToWidget;
    bool canPan = false;
    /// See RenderRequest::showsPlaces. It covers the result, and is null unless the step's mask follows a warp.
    Image places;
    QJsonObject chosenValues; ///< See Rendering::chosenValues.

    const Step &step() const { return document->step(id); }
    QJsonValue value(const QString &parameterId) const { return step().values.value(parameterId); }
    /// Between the widget and fractions of the step's input.
    QPointF fromFraction(QPointF fraction) const;
    QPointF toFraction(QPointF at) const;
    /// Between the widget and fractions of the source picture, as masks and spots have them.
    QPointF fromPlace(QPointF place) const;
    QPointF toPlace(QPointF at) const;
    /// A distance of masks and spots, in the widget near `place`.
    double inWidget(double distance, QPointF place) const;
    /// Sets a number, after bringing it into the parameter's range.
    void setNumber(const Parameter &parameter, double number) const;
};

using Move = std::function<void(QPointF to, Qt::KeyboardModifiers)>;

/// A handle on the canvas.
struct Grip {
    enum class Look { Dot, Ring, Square };

    QString id; ///< Stable and untranslated.
    QString name;
    QPointF at;
    Move move; ///< Called with the grip's new position.
    Look look = Look::Dot;
    Qt::CursorShape cursor = Qt::SizeAllCursor;
    QLineF reach; ///< If not null, the grip can be grabbed anywhere along this line.
};

/// The handlers for a drag that did not start on a grip.
struct Drag {
    Move move;
    std::function<void()> finish;
};

/// How one mode of CanvasTools draws itself and responds to the pointer. It keeps no copy of the step's values.
class CanvasTool
{
public:
    virtual ~CanvasTool() = default;

    /// Otherwise the functions below are called for a context without a step too.
    virtual bool needsStep() const { return true; }
    virtual QList<Grip> grips(const ToolContext &) const { return {}; }
    /// Returning nothing leaves the press to the canvas, which pans.
    virtual std::optional<Drag> press(const ToolContext &, QPointF, Qt::KeyboardModifiers) { return std::nullopt; }
    /// These two return whether they handled the event.
    virtual bool doubleClick(const ToolContext &, QPointF) { return false; }
    virtual bool key(const ToolContext &, int, Qt::KeyboardModifiers) { return false; }
    /// Whether the tool acts at the pointer's position, in which case the arrow keys move a virtual pointer.
    virtual bool followsPointer(const ToolContext &) const { return false; }
    virtual std::optional<Qt::CursorShape> cursor(const ToolContext &, QPointF) const { return Qt::CrossCursor; }
    virtual void paint(QPainter &, const ToolContext &, std::optional<QPointF> /*pointer*/) const {}
};

std::unique_ptr<CanvasTool> makeHandlesTool();
std::unique_ptr<CanvasTool> makeCropTool();
std::unique_ptr<CanvasTool> makeStraightenTool();
std::unique_ptr<CanvasTool> makeCornersTool();
std::unique_ptr<CanvasTool> makeMaskTool();
std::unique_ptr<CanvasTool> makeEyedropperTool();
std::unique_ptr<CanvasTool> makeSpotTool();
std::unique_ptr<CanvasTool> makeAnnotateTool();

/// A stored color of a picture in `space`, as a recipe holds it.
Color pickedColor(const Color &stored, const ColorSpace &space);

/// Handles [ and ], and with `mayErase` E.
bool changeBrush(CanvasTools &tools, int key, bool mayErase);

/// Grips for the corners and sides of `rect`. `change` gets the new rectangle, which stays inside `bounds` and, if
/// `aspect` is not 0 or Shift is held, keeps its proportions.
QList<Grip> frameGrips(const QRectF &rect, const QRectF &bounds, double aspect, const QTransform &toWidget,
                       const std::function<void(const QRectF &)> &change);

/// The largest rectangle within `bounds` from `anchor` toward `corner`, with `aspect` unless that is 0.
QRectF spannedRect(QPointF anchor, QPointF corner, const QRectF &bounds, double aspect);

} // namespace pixkiln
