#include "core/base/text.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tools/masksubject.h"

namespace pixkiln {

namespace {

constexpr double leastRadius = 0.002, mostRadius = 4;

using Subject = MaskSubject;

double radiusFrom(double distance)
{
    return std::clamp(roundedTo(std::abs(distance), 4), leastRadius, mostRadius);
}

void setGradient(const Subject &subject, QPointF from, QPointF to)
{
    const GradientMask gradient{subject.placeAt(from), subject.placeAt(to)};
    if (QLineF(from, to).length() >= 2 && gradient.from != gradient.to)
        subject.set(gradient);
}

QList<Grip> gradientGrips(const Subject &subject, const GradientMask &gradient)
{
    const QPointF from = subject.toWidget(gradient.from), to = subject.toWidget(gradient.to), half = (to - from) / 2;
    return {{"center", Text::tr("Position"), from + half,
             [=](QPointF at, Qt::KeyboardModifiers) { setGradient(subject, at - half, at + half); }},
            {"from", Text::tr("Full effect"), from,
             [=](QPointF at, Qt::KeyboardModifiers keys) { setGradient(subject, snappedEnd(to, at, keys), to); },
             Grip::Look::Ring, Qt::PointingHandCursor},
            {"to", Text::tr("No effect"), to,
             [=](QPointF at, Qt::KeyboardModifiers keys) { setGradient(subject, from, snappedEnd(from, at, keys)); },
             Grip::Look::Ring, Qt::PointingHandCursor}};
}

void paintGradient(QPainter &painter, const Subject &subject, const GradientMask &gradient)
{
    const QTransform toPixels = subject.context().sourceToWidget.inverted();
    const QPointF from = toPixels.map(subject.toWidget(gradient.from)),
                  to = toPixels.map(subject.toWidget(gradient.to));
    const QPointF across = unitVector(directionOf(to - from) + 90) * subject.unit() / 100;
    const QRectF &pane = subject.context().pane;
    const auto drawThrough = [&](QPointF point, Line style) {
        QLineF line = subject.context().sourceToWidget.map(QLineF(point, point + across));
        line.setLength(QLineF(line.p1(), pane.center()).length() + pane.width() + pane.height());
        drawOutline(painter, QLineF(line.pointAt(-1), line.p2()), style);
    };
    drawThrough(from, Line::Solid);
    drawThrough(to, Line::Dashed);
    drawOutline(painter, QLineF(subject.toWidget(gradient.from), subject.toWidget(gradient.to)), Line::Faint);
}

QList<Grip> ellipseGrips(const Subject &subject, const EllipseMask &ellipse)
{
    const QTransform axes = subject.axesOf(ellipse), toAxes = axes.inverted();
    const auto changing = [=](const auto &change) {
        return [=](QPointF at, Qt::KeyboardModifiers modifiers) {
            EllipseMask changed = ellipse;
            change(changed, at, modifiers);
            subject.set(changed);
        };
    };
    const auto center = changing([=](EllipseMask &e, QPointF at, auto) { e.center = subject.placeAt(at); });
    const auto width = changing([=](EllipseMask &e, QPointF at, auto) { e.radiusX = radiusFrom(toAxes.map(at).x()); });
    const auto height = changing([=](EllipseMask &e, QPointF at, auto) { e.radiusY = radiusFrom(toAxes.map(at).y()); });
    const auto angle = changing([=](EllipseMask &e, QPointF at, auto modifiers) {
        e.angle = snappedAngle(directionOf(subject.pixelsAt(at) - subject.pixels(e.center)), modifiers);
    });

    QLineF arm = axes.map(QLineF(0, 0, ellipse.radiusX, 0));
    arm.setLength(arm.length() + 28);
    constexpr auto square = Grip::Look::Square;
    constexpr auto hand = Qt::PointingHandCursor;
    return {{"center", Text::tr("Position"), arm.p1(), center},
            {"right", Text::tr("Width"), axes.map(QPointF(ellipse.radiusX, 0)), width, square, hand},
            {"bottom", Text::tr("Height"), axes.map(QPointF(0, ellipse.radiusY)), height, square, hand},
            {"left", Text::tr("Width"), axes.map(QPointF(-ellipse.radiusX, 0)), width, square, hand},
            {"top", Text::tr("Height"), axes.map(QPointF(0, -ellipse.radiusY)), height, square, hand},
            {"angle", Text::tr("Angle"), arm.p2(), angle, Grip::Look::Ring, hand}};
}

/// The ellipse that fills the box from `corner` to `opposite` on screen.
EllipseMask drawnEllipse(const Subject &subject, EllipseMask ellipse, QPointF corner, QPointF opposite)
{
    const QRectF box = QRectF(corner, opposite).normalized();
    const QPointF center = subject.pixelsAt(box.center());
    const QLineF across(center, subject.pixelsAt({box.right(), box.center().y()}));
    const QLineF down(center, subject.pixelsAt({box.center().x(), box.bottom()}));
    ellipse.center = subject.placeAt(box.center());
    ellipse.radiusX = radiusFrom(across.length() / subject.unit());
    ellipse.radiusY = radiusFrom(down.length() / subject.unit());
    ellipse.angle = roundedTo(directionOf(across.p2() - center), 2);
    return ellipse;
}

void paintSoftEllipse(QPainter &painter, const Subject &subject, const EllipseMask &ellipse)
{
    const QTransform axes = subject.axesOf(ellipse);
    const double core = 1 - ellipse.softness;
    drawOutline(painter, axes.map(ellipsePath({}, ellipse.radiusX, ellipse.radiusY)));
    if (core > 0 && core < 1)
        drawOutline(painter, axes.map(ellipsePath({}, ellipse.radiusX * core, ellipse.radiusY * core)), Line::Dashed);
}

QList<Grip> rectangleGrips(const Subject &subject, const RectangleMask &rectangle)
{
    const auto change = [=](const QRectF &pixels) {
        const QPointF one = subject.pixels({1, 1});
        const auto place = [&](QPointF pixel) { return roundedTo({pixel.x() / one.x(), pixel.y() / one.y()}, 5); };
        subject.set(RectangleMask{{place(pixels.topLeft()), place(pixels.bottomRight())}});
    };
    const QRectF box(subject.pixels(rectangle.box.topLeft()), subject.pixels(rectangle.box.bottomRight()));
    const QRectF bounds = QRectF({}, subject.pixels({1, 1})) | box;
    const QTransform &toWidget = subject.context().sourceToWidget;
    const Move move = [=](QPointF to, Qt::KeyboardModifiers) {
        change(movedInside(box.translated(toWidget.inverted().map(to) - box.center()), bounds));
    };
    return frameGrips(box, bounds, 0, toWidget, change)
           << Grip{"center", Text::tr("Position"), toWidget.map(box.center()), move};
}

/// A lasso has too many corners to show.
QList<Grip> polygonGrips(const Subject &subject, const PolygonMask &polygon)
{
    QList<Grip> grips;
    for (qsizetype index = 0; index < polygon.points.size() && polygon.points.size() <= 40; ++index) {
        const Move move = [=](QPointF to, Qt::KeyboardModifiers) {
            PolygonMask changed = polygon;
            changed.points[index] = subject.placeAt(to);
            subject.set(changed);
        };
        grips << Grip{"point" + QString::number(index), Text::tr("Corner"), subject.toWidget(polygon.points[index]),
                      move, Grip::Look::Square};
    }
    return grips;
}

void paintOutline(QPainter &painter, const Subject &subject, const QList<QPointF> &places, Line line = Line::Solid)
{
    QPolygonF corners;
    for (const QPointF place : places)
        corners << subject.toWidget(place);
    if (!corners.isEmpty())
        drawOutline(painter, closedPath(corners), line);
}

/// Centers a color or brightness range on `stored`.
void takeSample(const Subject &subject, const Color &stored)
{
    const auto limited = [](double value) { return std::clamp(value, 0.0, 1.0); };
    Document *document = subject.context().document;
    if (const auto *range = subject.as<ColorMask>()) {
        subject.set(ColorMask{pickedColor(stored, document->source().colorSpace()), range->tolerance, range->softness});
    } else if (const auto *band = subject.as<LuminanceMask>()) {
        const double gray = 0.299 * stored.r + 0.587 * stored.g + 0.114 * stored.b;
        subject.set(
            LuminanceMask{roundedTo(limited(gray - 0.1), 2), roundedTo(limited(gray + 0.1), 2), band->softness});
    }
    document->endGesture();
}

class MaskTool : public CanvasTool
{
public:
    QList<Grip> grips(const ToolContext &context) const override
    {
        const Subject subject(context);
        if (const auto *gradient = subject.as<GradientMask>())
            return gradientGrips(subject, *gradient);
        if (const auto *ellipse = subject.as<EllipseMask>())
            return ellipseGrips(subject, *ellipse);
        if (const auto *rectangle = subject.as<RectangleMask>())
            return rectangleGrips(subject, *rectangle);
        if (const auto *polygon = subject.as<PolygonMask>())
            return polygonGrips(subject, *polygon);
        return {};
    }

    std::optional<Drag> press(const ToolContext &context, QPointF at, Qt::KeyboardModifiers modifiers) override
    {
        const Subject subject(context);
        // With Shift, an object's first drag is a scribble rather than its box.
        const auto *object = subject.as<ObjectMask>();
        if (subject.as<RectangleMask>()
            || (object && *object == ObjectMask() && !modifiers.testFlag(Qt::ShiftModifier)))
            return m_painting.box(subject, at);
        if (subject.as<BrushMask>() || object)
            return m_painting.stroke(subject, at, modifiers);
        if (subject.as<PolygonMask>())
            return m_painting.lasso(subject, at);
        if (subject.as<GradientMask>()) {
            return Drag{[=](QPointF to, Qt::KeyboardModifiers keys) {
                if (QLineF(at, to).length() >= leastDrag)
                    setGradient(subject, at, snappedEnd(at, to, keys));
            }};
        }
        if (const auto *ellipse = subject.as<EllipseMask>()) {
            return Drag{[=, start = *ellipse](QPointF to, Qt::KeyboardModifiers keys) {
                to = snappedCorner(at, to, keys);
                if (std::min(std::abs(to.x() - at.x()), std::abs(to.y() - at.y())) >= leastDrag)
                    subject.set(drawnEllipse(subject, start, at, to));
            }};
        }
        if (subject.as<PictureMask>() || subject.as<SkyMask>())
            return std::nullopt;
        context.sample(at, [subject](const Color &stored) { takeSample(subject, stored); });
        return Drag();
    }

    bool key(const ToolContext &context, int key, Qt::KeyboardModifiers) override
    {
        if (key == Qt::Key_O) {
            context.tools->setOverlayShown(!context.tools->isOverlayShown());
            return true;
        }
        const Subject subject(context);
        return (subject.as<BrushMask>() || subject.as<ObjectMask>()) && changeBrush(*context.tools, key, true);
    }

    bool followsPointer(const ToolContext &context) const override
    {
        const Subject subject(context);
        return subject.as<BrushMask>() || subject.as<ObjectMask>() || subject.as<PolygonMask>()
               || subject.as<ColorMask>() || subject.as<LuminanceMask>();
    }

    std::optional<Qt::CursorShape> cursor(const ToolContext &context, QPointF) const override
    {
        return Subject(context).as<PictureMask>() || Subject(context).as<SkyMask>() ? std::nullopt
                                                                                    : std::optional(Qt::CrossCursor);
    }

    void paint(QPainter &painter, const ToolContext &context, std::optional<QPointF> pointer) const override
    {
        const Subject subject(context);
        m_painting.paint(painter, subject);
        if (const auto *rectangle = subject.as<RectangleMask>()) {
            paintOutline(painter, subject, cornersOf(rectangle->box));
        } else if (const auto *polygon = subject.as<PolygonMask>()) {
            paintOutline(painter, subject, polygon->points);
        } else if (const auto *object = subject.as<ObjectMask>()) {
            paintOutline(painter, subject, cornersOf(object->box), Line::Faint);
        } else if (const auto *gradient = subject.as<GradientMask>()) {
            paintGradient(painter, subject, *gradient);
        } else if (const auto *ellipse = subject.as<EllipseMask>()) {
            paintSoftEllipse(painter, subject, *ellipse);
            const QList<Grip> grips = ellipseGrips(subject, *ellipse);
            drawOutline(painter, QLineF(grips[1].at, grips.last().at));
        } else if (pointer && subject.as<BrushMask>()) {
            const CanvasTools::Brush brush = context.tools->brush();
            paintSoftEllipse(painter, subject,
                             {subject.placeAt(*pointer), brush.radius, brush.radius, 0, brush.softness});
            if (brush.erase)
                drawTag(painter, Text::tr("Erase"), {*pointer + QPointF(12, 12), QSizeF(160, 30)}, Qt::AlignLeft);
        } else if (pointer && followsPointer(context)) {
            drawOutline(painter, ellipsePath(*pointer, 9, 9));
        }
    }

private:
    MaskPainting m_painting;
};

} // namespace

std::unique_ptr<CanvasTool> makeMaskTool()
{
    return std::make_unique<MaskTool>();
}

} // namespace pixkiln
