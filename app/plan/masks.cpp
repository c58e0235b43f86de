#include "plan/masks.h"

#include "core/recipe/maskbounds.h"
#include "plan/blocks/gaussian.h"
#include "plan/brushgrid.h"
#include "plan/maskedges.h"
#include "plan/schedules/point.h"
#include "plan/schedules/vectors.h"

#include <QLineF>
#include <QtMath>

namespace pixkiln {
namespace {

/// Shorter distances are raised to this, to avoid dividing by zero.
constexpr double tiny = 1e-6;

/// Makes the nodes of kernels/engine/mask.cl. It measures in units of the source's shorter side.
class ShapeMaker
{
public:
    ShapeMaker(const Operations &operations, const MaskContext &context, QSize size, const Matrix3 &toSource,
               qsizetype shape = 0)
        : m_operations(operations), m_context(context), m_size(size), m_shape(shape)
    {
        const double shorter = std::min(context.sourceSize.width(), context.sourceSize.height());
        m_extent = QSizeF(context.sourceSize) / shorter;
        m_toUnits = Matrix3::scaling(1 / shorter, 1 / shorter) * toSource;
        const QPointF center(size.width() / 2., size.height() / 2.);
        const auto stride = [&](QPointF by) {
            return QLineF(m_toUnits.map(center), m_toUnits.map(center + by)).length();
        };
        m_pixel = QSizeF(stride({1, 0}), stride({0, 1})).expandedTo({tiny, tiny});
    }

    QSizeF pixelSize() const { return m_pixel; }
    double pixel() const { return (m_pixel.width() + m_pixel.height()) / 2; }

    Node node(const QString &function, const std::vector<NodeId> &inputs = {}, Constants values = {},
              const std::vector<NodeId> &pictures = {}) const
    {
        return maskNode(m_operations, function, m_size, inputs, std::move(values), pictures);
    }

    Node operator()(const GradientMask &mask) const
    {
        const QPointF from = inUnits(mask.from), way = inUnits(mask.to) - from;
        const QPointF slope = way / std::max(QPointF::dotProduct(way, way), tiny * tiny);
        return placed("gradient", {{slope.x(), slope.y(), -QPointF::dotProduct(slope, from), 0, 0, 0, 0, 0, 1}}, {});
    }

    Node operator()(const EllipseMask &mask) const
    {
        const QPointF center = inUnits(mask.center);
        const double c = std::cos(qDegreesToRadians(mask.angle)), s = std::sin(qDegreesToRadians(mask.angle));
        const double across = std::max(mask.radiusX, tiny), down = std::max(mask.radiusY, tiny);
        const Matrix3 toCircle = Matrix3::scaling(1 / across, 1 / down) * Matrix3{{c, s, 0, -s, c, 0, 0, 0, 1}}
                                 * Matrix3{{1, 0, -center.x(), 0, 1, -center.y(), 0, 0, 1}};
        return placed("ellipse", toCircle,
                      {float(std::min(pixel() / std::sqrt(across * down), 1.)), float(mask.softness)});
    }

    Node operator()(const LuminanceMask &mask) const
    {
        return node("luminance", {m_context.input()}, {float(mask.low), float(mask.high), float(mask.softness)});
    }

    Node operator()(const ColorMask &mask) const
    {
        const Color color = m_context.space.fromSrgb(mask.color);
        return node("color", {m_context.input()},
                    {float(color.r), float(color.g), float(color.b), float(mask.tolerance), float(mask.softness)});
    }

    Node operator()(const PictureMask &mask) const
    {
        if (mask.file.isEmpty())
            return node("full");
        return placed("picture", toFractions(), {}, {m_context.fileNode(mask.file)});
    }

    Node operator()(const BrushMask &mask) const
    {
        // The grid covers just what is painted, and has its origin there.
        QRectF painted;
        for (const BrushStroke &stroke : mask.strokes) {
            for (const QPointF &point : stroke.points)
                painted |= boundsOf({inUnits(point), inUnits(point)}, stroke.radius);
        }
        painted.setSize(painted.size().expandedTo({tiny, tiny}));
        Constants values;
        std::vector<BrushSegment> segments;
        for (qsizetype number = 0; number < mask.strokes.size(); ++number) {
            const BrushStroke &stroke = mask.strokes[number];
            const Color color = m_context.space.fromSrgb(stroke.color.value_or(Color()));
            // A single point is a dab.
            for (qsizetype end = stroke.points.size() > 1; end < stroke.points.size(); ++end) {
                const qsizetype start = std::max<qsizetype>(end - 1, 0);
                const QLineF line =
                    QLineF(inUnits(stroke.points[start]), inUnits(stroke.points[end])).translated(-painted.topLeft());
                const double from = stroke.radius * stroke.pressures.value(start, 1),
                             to = stroke.radius * stroke.pressures.value(end, 1);
                append(values,
                       {line.x1(), line.y1(), line.dx(), line.dy(), from, to, stroke.softness, double(stroke.erase),
                        stroke.flow, double(number), double(stroke.color.has_value()), color.r, color.g, color.b});
                segments.push_back({line, std::min(from, to), std::max(from, to), stroke.softness, number, stroke.erase,
                                    stroke.flow >= 1, stroke.color.has_value()});
            }
        }
        const bool isGuided = std::ranges::any_of(segments, &BrushSegment::isGuided);
        Node made = ofSegments(isGuided ? "guided_brush" : "brush", brushGrid(segments, painted.size(), pixel()),
                               painted, values);
        if (isGuided)
            made.inputs = node("full", {m_context.input()}).inputs;
        if (m_operations.isForCpu())
            made.maker = vectorSchedule(Fusion::Never), made.function.isRewritten = true;
        std::get<Schedule>(made.maker).includes << "brush.cl";
        return made;
    }

    Node operator()(const PolygonMask &mask) const
    {
        Constants segments;
        std::vector<QRectF> bounds;
        for (qsizetype index = 0; index < mask.points.size() && mask.points.size() > 2; ++index) {
            const QLineF line(inUnits(mask.points[index]), inUnits(mask.points[(index + 1) % mask.points.size()]));
            append(segments, {line.x1(), line.y1(), line.dx(), line.dy(), line.y2()});
            bounds.push_back(boundsOf(line, 0));
        }
        // The winding number counts the segments along the pixel's whole row.
        return ofSegments("polygon", cellGrid(bounds, m_extent, {1, 512}), {{}, m_extent}, segments);
    }

    Node operator()(const RectangleMask &mask) const
    {
        return (*this)(
            PolygonMask{{mask.box.topLeft(), mask.box.topRight(), mask.box.bottomRight(), mask.box.bottomLeft()}});
    }

    Node operator()(const ObjectMask &mask) const { return selected({mask}); }
    Node operator()(const SkyMask &mask) const { return selected({mask}); }

    Node places() const
    {
        Node made = placed("places", toFractions(), {});
        made.format = Format::Float;
        return made;
    }

private:
    QPointF inUnits(QPointF place) const { return {place.x() * m_extent.width(), place.y() * m_extent.height()}; }
    Matrix3 toFractions() const { return Matrix3::scaling(1 / m_extent.width(), 1 / m_extent.height()); }

    static void append(Constants &constants, std::initializer_list<double> values)
    {
        std::ranges::transform(values, std::back_inserter(constants), [](double value) { return float(value); });
    }

    QRectF boundsOf(const QLineF &line, double radius) const
    {
        const double margin = radius + pixel();
        return QRectF(line.p1(), line.p2()).normalized().adjusted(-margin, -margin, margin, margin);
    }

    Node ofSegments(const QString &function, const CellGrid &grid, const QRectF &covered,
                    const Constants &segments) const
    {
        const QSizeF cells = grid.cells;
        Constants values;
        append(values, {pixel(), cells.width(), cells.height(), cells.width() / covered.width(),
                        cells.height() / covered.height(), 0, 0});
        values.insert(values.end(), grid.values.begin(), grid.values.end());
        values.insert(values.end(), segments.begin(), segments.end());
        Node made = placed(function, {{1, 0, -covered.x(), 0, 1, -covered.y(), 0, 0, 1}}, values);
        // The function's loop would prevent any function fused with it from being vectorized.
        std::get<Schedule>(made.maker).fusion = Fusion::Never;
        return made;
    }

    Node selected(const MaskShape &shape) const
    {
        const std::optional<SelectionWindow> window = selectionWindow(shape, m_context.sourceSize);
        if (!window)
            return (*this)(PolygonMask());
        const QRectF region = window->region;
        const Matrix3 toRegion = Matrix3::scaling(1 / region.width(), 1 / region.height())
                                 * Matrix3{{double(window->size.width()), 0, -region.x(), 0,
                                            double(window->size.height()), -region.y(), 0, 0, 1}};
        return placed("picture", toRegion * toFractions(), {}, {m_context.selection(m_shape)});
    }

    Node placed(const QString &function, const Matrix3 &fromUnits, const Constants &more,
                const std::vector<NodeId> &pictures = {}) const
    {
        const Matrix3 matrix = fromUnits * m_toUnits;
        Constants values(matrix.m.begin(), matrix.m.end());
        values.insert(values.end(), more.begin(), more.end());
        return node(function, {}, values, pictures);
    }

    const Operations &m_operations;
    const MaskContext &m_context;
    QSize m_size;
    qsizetype m_shape; ///< The index of the shape in its mask.
    QSizeF m_extent;
    QSizeF m_pixel;
    Matrix3 m_toUnits;
};

/// Whether the shape depends on the step's input. That has been warped already.
bool readsInput(const MaskShape &shape)
{
    const auto *brush = std::get_if<BrushMask>(&shape.form);
    return std::holds_alternative<LuminanceMask>(shape.form) || std::holds_alternative<ColorMask>(shape.form)
           || (brush && std::ranges::any_of(brush->strokes, [](const BrushStroke &stroke) {
                   return stroke.color.has_value();
               }));
}

NodeId addShape(const Operations &operations, const Mask &mask, qsizetype index, const MaskContext &context)
{
    const MaskShape &shape = mask.shapes[index];
    const Drawing draw = [&](QSize size, const Matrix3 &toSource) {
        return operations.add(std::visit(ShapeMaker(operations, context, size, toSource, index), shape.form));
    };
    const NodeId drawn = readsInput(shape) ? draw(context.size, context.toSource) : context.throughWarps(draw);
    const std::optional<SelectionWindow> window = selectionWindow(shape, context.sourceSize);
    if (!window)
        return drawn;
    // It was found in a small picture, so its edges are fitted to the real one.
    const double coarsePixel = 1. / std::min(window->size.width(), window->size.height());
    return addRefinedMask(operations, drawn, context.input(),
                          1.5 * coarsePixel / ShapeMaker(operations, context, context.size, context.toSource).pixel());
}

} // namespace

TypedNode addMask(const Operations &operations, const Mask &mask, const MaskContext &context)
{
    const ShapeMaker maker(operations, context, context.size, context.toSource);
    if (mask.isEmpty())
        return {operations.add(maker.node("full")), {.channels = 1}};
    const auto inverted = [&](NodeId node, bool invert) {
        return invert ? operations.add(maker.node("invert", {node})) : node;
    };
    NodeId all = -1;
    for (qsizetype index = 0; index < mask.shapes.size(); ++index) {
        const MaskShape &shape = mask.shapes[index];
        NodeId node = addShape(operations, mask, index, context);
        if (operations[node].format != Format::Gray)
            node = operations.add(maker.node("add", {node, node}));
        node = inverted(node, shape.invert);
        const char *combine = std::array{"add", "subtract", "intersect"}.at(int(shape.combine));
        all = all < 0 ? node : operations.add(maker.node(combine, {all, node}));
    }
    if (mask.refine > 0)
        all = addRefinedMask(operations, all, context.input(), mask.refine / 2 / maker.pixel());
    all = addGrownMask(operations, all, mask.grow / maker.pixel());
    const QSizeF sigma(mask.feather / maker.pixelSize().width(), mask.feather / maker.pixelSize().height());
    return {inverted(addGaussian(operations, all, sigma.boundedTo(context.size), Edge::Clamp), mask.invert),
            {.channels = 1}};
}

NodeId addMaskPlaces(const Operations &operations, const MaskContext &context)
{
    return context.throughWarps([&](QSize size, const Matrix3 &toSource) {
        return operations.add(ShapeMaker(operations, context, size, toSource).places());
    });
}

} // namespace pixkiln
