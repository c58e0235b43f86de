#include "plan/spots.h"

#include "plan/cellgrid.h"
#include "plan/schedules/point.h"
#include "plan/transforms.h"

namespace pixkiln {
namespace {

QList<Dab> scaledDabs(QList<Dab> dabs, QSize fullSize, QSize size)
{
    const Matrix3 scaling = scalingBetween(fullSize, size);
    for (Dab &dab : dabs) {
        dab.at = scaling.map(dab.at), dab.offset = scaling.map(dab.offset), dab.move = scaling.map(dab.move);
        dab.radius *= scaling.m[0];
    }
    return dabs;
}

QRectF squareAround(QPointF center, double radius)
{
    return {center - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
}

} // namespace

NodeId addSpots(const Operations &operations, const QList<Dab> &dabs, QSize fullSize, QSize size)
{
    constexpr size_t header = 16; // See pk_from_values().
    Constants values(header + 4);
    std::vector<QRectF> bounds;
    for (const Dab &dab : scaledDabs(dabs, fullSize, size)) {
        for (const double value :
             {dab.at.x(), dab.at.y(), dab.offset.x(), dab.offset.y(), dab.move.x(), dab.move.y(), dab.radius,
              dab.softness, dab.strength, double(dab.mode), double(dab.first), double(dab.count)})
            values.push_back(float(value));
        bounds.push_back(squareAround(dab.at, dab.radius));
    }
    const CellGrid grid = cellGrid(bounds, size);
    const auto side = float(grid.cells.width());
    std::ranges::copy(std::array{float(dabs.size()), side, side / float(size.width()), side / float(size.height())},
                      values.begin() + header);
    values.insert(values.end(), grid.values.begin(), grid.values.end());
    values.resize((values.size() + 3) / 4 * 4);

    const QSize row(int(values.size() - header) / 4, 1);
    Node node = pointNode(operations, engineFunction("pk_from_values", std::move(values)), row);
    node.storage = Storage::Untiled;
    return operations.add(std::move(node));
}

std::vector<Patch> patchesOf(const QList<Dab> &dabs, QSize fullSize, QSize size, int tableWidth)
{
    // A perspective can send a dab very far.
    const auto whole = [limit = squareAround({}, 1e7)](const QRectF &rect) { return (rect & limit).toAlignedRect(); };
    std::vector<Patch> patches;
    for (int index = 0; const Dab &dab : scaledDabs(dabs, fullSize, size)) {
        if (index++ == dab.first)
            patches.emplace_back();
        Patch &patch = patches.back();
        const QRectF near = squareAround(dab.at, 1.5 * dab.radius + 3);
        patch.made |=
            tableWidth > 0 ? QRect(0, dab.first, tableWidth, dab.count) : whole(squareAround(dab.at, dab.radius));
        patch.read |= whole(near | near.translated(dab.offset));
    }
    return patches;
}

} // namespace pixkiln
