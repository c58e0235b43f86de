// The block "reduce": kernels/schedules/reduce.cl, run on its own result until one pixel is left.

#include "plan/block.h"

namespace pixkiln::blocks {
namespace {

NodeId addReduction(const BlockCall &call)
{
    constexpr int side = 16;
    const QString operation = call.word("operation");
    NodeId last = call.input;
    QSize size = call.operations[last].size;
    const double factor = operation == "mean" ? 1. / size.width() / size.height() : 1;
    do {
        size = {(size.width() + side - 1) / side, (size.height() + side - 1) / side};
        const Schedule schedule{.file = "reduce",
                                .defines = {{"PK_SIDE", side},
                                            {"PK_MINIMUM", operation == "minimum"},
                                            {"PK_MAXIMUM", operation == "maximum"}},
                                .constants = {size == QSize(1, 1) ? float(factor) : 1},
                                .launcher = splitInto({1, 1})};
        last = call.operations.add({.maker = schedule,
                                    .inputs = {{.node = last, .footprint = {Matrix3::scaling(side, side)}}},
                                    .size = size,
                                    .storage = Storage::Materialized});
    } while (size != QSize(1, 1));
    return last;
}

} // namespace

QList<Block> reduce()
{
    const BlockSignature signature{.name = "reduce",
                                   .settings = {{"operation", {"sum", "mean", "minimum", "maximum"}}},
                                   .output = BlockSignature::Output::Table,
                                   .tableSize = [](const BlockSignature::Pair &) { return QSize(1, 1); }};
    return {{signature, addReduction}};
}

} // namespace pixkiln::blocks
