#include "core/base/limits.h"
#include "core/base/text.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/tool.h"

namespace pixkiln {

namespace {

constexpr double leastDrag = 6;
constexpr double leastRadius = 0.002, mostRadius = 4;

/// The shape being edited, and the maps between a mask's units, source pixels and the widget.
class Subject
{
public:
    explicit Subject(const ToolContext &context)
        : m_context(context), m_shape(context.tools->maskShape()), m_size(context.document->source().size())
    {
    }

    const ToolContext &context() const { return m_context; }

    /// Null if the shape is something else.
    template <typename T>
    const T *as() const
    {
        const QList<MaskShape> &shapes = m_context.step().mask.shapes;
        return m_shape >= 0 && m_shape < shapes.size() ? std::get_if<T>(&shapes.at(m_shape).form) : nullptr;
    }

    template <typename T>
    void set(T form) const
    {
        if (!as<T>())
            return;
        Step step = m_context.step();
        step.mask.shapes[m_shape].form = std::move(form);
        m_context.document->setStep(std::move(step),
                                    Text::tr("%1: Mask").arg(m_context.document->stepName(m_context.id)),
                                    QStringLiteral("mask"));
    }

    /// The number of source pixels in one mask unit.
    double unit() const { return std::min(m_size.width(), m_size.height()); }
    QPointF pixels(QPointF place) const { return {place.x() * m_size.width(), place.y() * m_size.height()}; }
    QPointF pixelsAt(QPointF at) const { return m_context.sourceToWidget.inverted().map(at); }
    QPointF toWidget(QPointF place) const { return m_context.sourceToWidget.map(pixels(place)); }

    QPointF placeAt(QPointF at) const
    {
        const QPointF pixel = pixelsAt(movedInside({at, QSizeF(0, 0)}, m_context.pane).topLeft());
        return roundedTo({pixel.x() / m_size.width(), pixel.y() / m_size.height()}, 5);
    }

    /// From distances along an ellipse's own axes to the widget.
    QTransform axesOf(const EllipseMask &ellipse) const
    {
        const QPointF center = pixels(ellipse.center);
        return QTransform().translate(center.x(), center.y()).rotate(ellipse.angle).scale(unit(), unit())
               * m_context.sourceToWidget;
    }

private:
    ToolContext m_context;
    int m_shape;
    QSizeF m_size;
};

double radiusFrom(double distance)
{
    return std::clamp(roundedTo(std::abs(distance), 4), leastRadius, mostRadius);
}

/// `to`, or with Shift the nearest place that lies at a multiple of 15° from `from`.
QPointF snappedEnd(QPointF from, QPointF to, Qt::KeyboardModifiers modifiers)
{
    if (!modifiers.testFlag(Qt::ShiftModifier))
        return to;
    return from + unitVector(snappedAngle(directionOf(to - from), modifiers)) * QLineF(from, to).length();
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
    const QPointF from = subject.pixels(gradient.from), to = subject.pixels(gradient.to);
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
    const auto changing = [=](auto change) {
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

Drag paintStroke(const Subject &subject, const BrushMask &before, QPointF at, Qt::KeyboardModifiers modifiers)
{
    qsizetype room = limits::brushPoints;
    for (const MaskShape &shape : subject.context().step().mask.shapes) {
        if (const auto *brush = std::get_if<BrushMask>(&shape.form)) {
            for (const BrushStroke &stroke : brush->strokes)
                room -= stroke.points.size();
        }
    }
    const CanvasTools::Brush &brush = subject.context().tools->brush();
    BrushStroke stroke{{}, brush.radius, brush.softness, brush.erase != modifiers.testFlag(Qt::AltModifier)};
    // Closer points would add work without any visible effect.
    const double spacing = std::clamp(brush.radius * subject.unit() * subject.context().pixelSide / 8, 1.0, 6.0);

    Move extend = [=](QPointF to, Qt::KeyboardModifiers) mutable {
        const bool near =
            !stroke.points.isEmpty() && QLineF(subject.toWidget(stroke.points.last()), to).length() < spacing;
        if (near || stroke.points.size() >= room)
            return;
        stroke.points.append(subject.placeAt(to));
        BrushMask painted = before;
        painted.strokes.append(stroke);
        subject.set(std::move(painted));
    };
    extend(at, modifiers);
    return {std::move(extend)};
}

/// Centers a color or brightness range on `stored`.
void takeSample(const Subject &subject, const Color &stored)
{
    const auto limited = [](double value) { return std::clamp(value, 0.0, 1.0); };
    Document *document = subject.context().document;
    if (const auto *range = subject.as<ColorMask>()) {
        const Color color = document->source().colorSpace().toSrgb(stored);
        // Round the color through its text form, so that the mask is exactly what a saved recipe holds.
        const QString text = Color{limited(color.r), limited(color.g), limited(color.b), 1}.toText();
        subject.set(ColorMask{Color::fromText(text).value_or(range->color), range->tolerance, range->softness});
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
        return {};
    }

    std::optional<Drag> press(const ToolContext &context, QPointF at, Qt::KeyboardModifiers modifiers) override
    {
        const Subject subject(context);
        if (const auto *brush = subject.as<BrushMask>())
            return paintStroke(subject, *brush, at, modifiers);
        if (subject.as<GradientMask>()) {
            return Drag{[=](QPointF to, Qt::KeyboardModifiers keys) {
                if (QLineF(at, to).length() >= leastDrag)
                    setGradient(subject, at, snappedEnd(at, to, keys));
            }};
        }
        if (const auto *ellipse = subject.as<EllipseMask>()) {
            return Drag{[=, start = *ellipse](QPointF to, Qt::KeyboardModifiers keys) {
                if (keys.testFlag(Qt::ShiftModifier))
                    to.setY(at.y() + std::copysign(to.x() - at.x(), to.y() - at.y()));
                if (std::min(std::abs(to.x() - at.x()), std::abs(to.y() - at.y())) >= leastDrag)
                    subject.set(drawnEllipse(subject, start, at, to));
            }};
        }
        if (subject.as<PictureMask>())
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
        if (!Subject(context).as<BrushMask>())
            return false;
        CanvasTools::Brush brush = context.tools->brush();
        if (key == Qt::Key_E)
            brush.erase = !brush.erase;
        else if (key == Qt::Key_BracketLeft || key == Qt::Key_BracketRight)
            brush.radius = roundedTo(brush.radius * (key == Qt::Key_BracketLeft ? 0.8 : 1.25), 4);
        else
            return false;
        context.tools->setBrush(brush);
        return true;
    }

    bool followsPointer(const ToolContext &context) const override
    {
        const Subject subject(context);
        return subject.as<BrushMask>() || subject.as<ColorMask>() || subject.as<LuminanceMask>();
    }

    std::optional<Qt::CursorShape> cursor(const ToolContext &context, QPointF) const override
    {
        return Subject(context).as<PictureMask>() ? std::nullopt : std::optional(Qt::CrossCursor);
    }

    void paint(QPainter &painter, const ToolContext &context, std::optional<QPointF> pointer) const override
    {
        const Subject subject(context);
        if (const auto *gradient = subject.as<GradientMask>()) {
            paintGradient(painter, subject, *gradient);
        } else if (const auto *ellipse = subject.as<EllipseMask>()) {
            paintSoftEllipse(painter, subject, *ellipse);
            const QList<Grip> grips = ellipseGrips(subject, *ellipse);
            drawOutline(painter, QLineF(grips[1].at, grips.last().at));
        } else if (pointer && subject.as<BrushMask>()) {
            const CanvasTools::Brush &brush = context.tools->brush();
            paintSoftEllipse(painter, subject,
                             {subject.placeAt(*pointer), brush.radius, brush.radius, 0, brush.softness});
            if (brush.erase)
                drawTag(painter, Text::tr("Erase"), {*pointer + QPointF(12, 12), QSizeF(160, 30)}, Qt::AlignLeft);
        } else if (pointer && followsPointer(context)) {
            drawOutline(painter, ellipsePath(*pointer, 9, 9));
        }
    }
};

} // namespace

std::unique_ptr<CanvasTool> makeMaskTool()
{
    return std::make_unique<MaskTool>();
}

} // namespace pixkiln
