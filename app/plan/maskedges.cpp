#include "plan/maskedges.h"

#include "plan/blocks/gaussian.h"
#include "plan/schedules/point.h"

#include <QtMath>

namespace pixkiln {

Node maskNode(const Operations &operations, const QString &function, QSize size, const std::vector<NodeId> &inputs,
              Constants values, const std::vector<NodeId> &pictures)
{
    Node made = pointNode(operations, engineFunction("pk_mask_" + function, std::move(values)), size, inputs, pictures);
    made.format = Format::Gray;
    made.opaque = true;
    return made;
}

// Rings of eight pixels, each half as wide as the one before and turned against it, add up to a full disc.
NodeId addGrownMask(const Operations &operations, NodeId mask, double distance)
{
    const QSize size = operations[mask].size;
    constexpr double meanReach = 0.974; // Of an octagon, over all directions.
    int rest = qRound(std::min<double>(std::abs(distance) / meanReach, size.width() + size.height()));
    for (int round = 0; rest > 0; ++round) {
        const int radius = std::max(rest * 2 / 5, 1);
        rest -= radius;
        Constants values{distance > 0 ? 1.f : -1.f};
        for (int tap = 0; tap < 4; ++tap) {
            const double angle = qDegreesToRadians(45 * tap + 22.5 * (round % 2));
            values.insert(values.end(),
                          {float(std::round(radius * std::cos(angle))), float(std::round(radius * std::sin(angle)))});
        }
        Node spread = maskNode(operations, "spread", size, {}, values, {mask});
        spread.inputs.front().footprint = {.reach = {radius, radius}};
        mask = operations.add(std::move(spread));
    }
    return mask;
}

NodeId addRefinedMask(const Operations &operations, NodeId mask, NodeId picture, double radius)
{
    const QSize size = operations[mask].size;
    const QSizeF sigma = QSizeF(radius, radius).expandedTo({0.7, 0.7}).boundedTo(size);
    const NodeId soft = addGaussian(operations, mask, sigma, Edge::Clamp);
    const auto meanOf = [&](const char *function, float side) {
        const NodeId weighted =
            operations.add(pointNode(operations, engineFunction(function, {side}), size, {picture, mask, soft}));
        return addGaussian(operations, weighted, 1.6 * sigma, Edge::Clamp);
    };
    const std::vector<NodeId> inputs{
        picture, mask, soft, meanOf("pk_sure_colors", 1), meanOf("pk_sure_colors", 0), meanOf("pk_sure_squares", 0)};
    return operations.add(maskNode(operations, "refined", size, inputs));
}

} // namespace pixkiln
