// The block "median". It uses smallmedian.cl up to 5 × 5. From 9 × 9 on, a CPU uses widemedian.cl for 8 bits and
// rankmedian.cl for more, and a GPU uses slidingmedian.cl for 8 bits. median.cl does the rest.

#include "core/base/limits.h"
#include "plan/block.h"
#include "plan/schedules/pad.h"

namespace pixkiln::blocks {
namespace {

Schedule smallMedian(bool cpu, int radius, Edge edge)
{
    const QSize block = cpu ? QSize(wholeRow, 1) : QSize(1, 8);
    return {.file = "smallmedian",
            .defines = {{"PK_RADIUS", radius}, {"PK_EDGE", int(edge)}, {"PK_ROWS", block.height()}},
            .constants = {intBits(radius)},
            .launcher = splitInto(block)};
}

Schedule cpuMedian(int radius, Format format)
{
    const QSize block = format == Format::Bits8 ? QSize(192, 128) : QSize(64, 64);
    return {.file = format == Format::Bits8 ? "widemedian" : "rankmedian",
            .defines = {{"PK_RUN", block.width()}, {"PK_ROWS", block.height()}, {"PK_MOST", limits::medianRadius}},
            .constants = {intBits(radius)},
            .launcher = splitInto(block)};
}

Schedule slidingMedian(int radius)
{
    constexpr int lanes = 32, rows = 96;
    return {.file = "slidingmedian",
            .defines = {{"PK_RUN", lanes}, {"PK_ROWS", rows}},
            .constants = {intBits(radius)},
            .launcher = [](QSize region, int groupItems) {
                return splitInto({1, rows}, lanes)({4 * region.width(), region.height()}, std::min(groupItems, +lanes));
            }};
}

Schedule anyMedian(bool cpu, int radius)
{
    // This kernel's work is divided by channels rather than by pixels.
    const int channels = cpu ? 512 : 1;
    return {.file = "median",
            .defines = {{"PK_RUN", channels}},
            .constants = {intBits(radius)},
            .launcher = [channels](QSize region, int groupItems) {
                return splitInto({channels, 1})({4 * region.width(), region.height()}, groupItems);
            }};
}

NodeId addMedian(const BlockCall &call)
{
    const Operations &operations = call.operations;
    const int radius = call.pair("radius", limits::medianRadius).toSize().width();
    if (radius == 0)
        return call.input;
    const Format format = operations[call.input].format;
    const QSize reach(radius, radius);
    const bool cpu = operations.isForCpu();
    Node node = radius <= 2 ? operations.scheduleNode(call.input, {.reach = reach, .edge = call.pass.edge},
                                                      smallMedian(cpu, radius, call.pass.edge))
                            : operations.scheduleNode(addPadding(operations, call.input, format, call.pass.edge),
                                                      {.reach = reach},
                                                      radius > 3 && cpu ? cpuMedian(radius, format)
                                                      : radius > 3 && format == Format::Bits8 ? slidingMedian(radius)
                                                                                              : anyMedian(cpu, radius));
    node.format = format;
    return operations.add(std::move(node));
}

} // namespace

QList<Block> median()
{
    return {{{"median", {{"radius"}}}, addMedian}};
}

} // namespace pixkiln::blocks
