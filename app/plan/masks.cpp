#include "plan/masks.h"

#include "plan/blocks/gaussian.h"
#include "plan/schedules/point.h"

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
    ShapeMaker(const Operations &operations, const MaskContext &context) : m_operations(operations), m_context(context)
    {
        const double shorter = std::min(context.sourceSize.width(), context.sourceSize.height());
        m_extent = QSizeF(context.sourceSize) / shorter;
        m_toUnits = Matrix3::scaling(1 / shorter, 1 / shorter) * context.toSource;
        const QPointF center(context.size.width() / 2., context.size.height() / 2.);
        const auto stride = [&](QPointF by) {
            return QLineF(m_toUnits.map(center), m_toUnits.map(center + by)).length();
        };
        m_pixel = QSizeF(stride({1, 0}), stride({0, 1})).expandedTo({tiny, tiny});
    }

    QSizeF pixelSize() const { return m_pixel; }

    Node node(const QString &function, const std::vector<NodeId> &inputs = {}, Constants values = {},
              const std::vector<NodeId> &pictures = {}) const
    {
        Node made = pointNode(m_operations, engineFunction("pk_mask_" + function, std::move(values)), m_context.size,
                              inputs, pictures);
        made.format = Format::Gray;
        made.opaque = true;
        return made;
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
        return placed("picture", Matrix3::scaling(1 / m_extent.width(), 1 / m_extent.height()), {},
                      {m_context.fileNode(mask.file)});
    }

    Node operator()(const BrushMask &mask) const
    {
        Constants segments;
        std::vector<QRectF> bounds;
        for (const BrushStroke &stroke : mask.strokes) {
            // A single point is a dab.
            for (qsizetype i = stroke.points.size() > 1; i < stroke.points.size(); ++i) {
                const QPointF from = inUnits(stroke.points[std::max<qsizetype>(i - 1, 0)]),
                              to = inUnits(stroke.points[i]);
                segments.insert(segments.end(),
                                {float(from.x()), float(from.y()), float(to.x() - from.x()), float(to.y() - from.y()),
                                 float(stroke.radius), float(stroke.softness), float(stroke.erase)});
                const double margin = stroke.radius + pixel();
                bounds.push_back(QRectF(from, to).normalized().adjusted(-margin, -margin, margin, margin));
            }
        }
        const int side = gridSide(bounds);
        Node made =
            placed("brush", {},
                   {float(pixel()), float(side), float(side / m_extent.width()), float(side / m_extent.height())});
        appendGrid(made.function.constants, side, bounds);
        made.function.constants.insert(made.function.constants.end(), segments.begin(), segments.end());
        // The brush function's loop would prevent any function fused with it from being vectorized.
        std::get<Schedule>(made.maker).fusion = Fusion::Never;
        return made;
    }

private:
    double pixel() const { return (m_pixel.width() + m_pixel.height()) / 2; }
    QPointF inUnits(QPointF place) const { return {place.x() * m_extent.width(), place.y() * m_extent.height()}; }

    Node placed(const QString &function, const Matrix3 &fromUnits, const Constants &more,
                const std::vector<NodeId> &pictures = {}) const
    {
        const Matrix3 matrix = fromUnits * m_toUnits;
        Constants values(matrix.m.begin(), matrix.m.end());
        values.insert(values.end(), more.begin(), more.end());
        return node(function, {}, values, pictures);
    }

    QRect cellsUnder(const QRectF &rect, int side) const
    {
        const auto cell = [&](QPointF place) {
            return QPoint(int(std::clamp(place.x() / m_extent.width() * side, 0., side - 1.)),
                          int(std::clamp(place.y() / m_extent.height() * side, 0., side - 1.)));
        };
        return {cell(rect.topLeft()), cell(rect.bottomRight())};
    }

    /// The side of the finest grid whose per-cell lists of segments stay small in total.
    int gridSide(const std::vector<QRectF> &bounds) const
    {
        constexpr qint64 mostEntries = 2'000'000;
        for (int side = 64;; side /= 2) {
            qint64 entries = 0;
            for (const QRectF &rect : bounds)
                entries += qint64(cellsUnder(rect, side).width()) * cellsUnder(rect, side).height();
            if (entries <= mostEntries || side == 1)
                return side;
        }
    }

    void appendGrid(Constants &constants, int side, const std::vector<QRectF> &bounds) const
    {
        constexpr int segmentSize = 7;
        std::vector<std::vector<int>> lists(size_t(side) * side);
        for (int segment = 0; segment < std::ssize(bounds); ++segment) {
            const QRect cells = cellsUnder(bounds[segment], side);
            for (int y = cells.top(); y <= cells.bottom(); ++y)
                for (int x = cells.left(); x <= cells.right(); ++x)
                    lists[y * side + x].push_back(segment);
        }
        qint64 next = std::ssize(lists) + 1;
        constants.push_back(intBits(next));
        for (const std::vector<int> &list : lists)
            constants.push_back(intBits(next += std::ssize(list)));
        for (const std::vector<int> &list : lists)
            for (const int segment : list)
                constants.push_back(intBits(next + segment * segmentSize));
    }

    const Operations &m_operations;
    const MaskContext &m_context;
    QSizeF m_extent;
    QSizeF m_pixel;
    Matrix3 m_toUnits;
};

} // namespace

TypedNode addMask(const Operations &operations, const Mask &mask, const MaskContext &context)
{
    const ShapeMaker maker(operations, context);
    if (mask.isEmpty())
        return {operations.add(maker.node("full")), {.channels = 1}};
    const auto inverted = [&](NodeId node, bool invert) {
        return invert ? operations.add(maker.node("invert", {node})) : node;
    };
    NodeId all = -1;
    for (const MaskShape &shape : mask.shapes) {
        const NodeId node = inverted(operations.add(std::visit(maker, shape.form)), shape.invert);
        const char *combine = std::array{"add", "subtract", "intersect"}.at(int(shape.combine));
        all = all < 0 ? node : operations.add(maker.node(combine, {all, node}));
    }
    const QSizeF sigma(mask.feather / maker.pixelSize().width(), mask.feather / maker.pixelSize().height());
    return {inverted(addGaussian(operations, all, sigma.boundedTo(context.size), Edge::Clamp), mask.invert),
            {.channels = 1}};
}

} // namespace pixkiln
