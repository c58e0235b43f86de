// The block "histogram": kernels/schedules/histogram.cl.

#include "plan/block.h"

namespace pixkiln::blocks {
namespace {

constexpr int levels = 256, mostCells = 64;

QSize cellsOf(QSizeF grid)
{
    return grid.boundedTo({mostCells, mostCells}).expandedTo({1, 1}).toSize();
}

/// The table has a row for each cell of the grid.
QSize tableSize(const BlockSignature::Pair &pair)
{
    const QSize cells = cellsOf(pair("grid"));
    return {levels, cells.width() * cells.height()};
}

NodeId addHistogram(const BlockCall &call)
{
    const QSize cells = cellsOf(call.pair("grid", mostCells));
    const auto groupForEachCell = [](QSize region, int groupItems) {
        return Launch{{groupItems, region.height()}, {groupItems, 1}};
    };
    return call.operations.add({.maker = Schedule{.file = "histogram",
                                                  .constants = {intBits(cells.width()), intBits(cells.height())},
                                                  .launcher = groupForEachCell},
                                .inputs = {{.node = call.input, .footprint = {.whole = true}}},
                                .size = call.size,
                                .storage = Storage::Materialized});
}

} // namespace

QList<Block> histogram()
{
    return {
        {{"histogram", {{.key = "grid", .isOptional = true}}, BlockSignature::Output::Table, tableSize}, addHistogram}};
}

} // namespace pixkiln::blocks
