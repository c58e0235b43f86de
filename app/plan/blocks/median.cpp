// The block "median". It uses smallmedian.cl up to 5 × 5, widemedian.cl for large windows on 8-bit pictures on a CPU,
// and median.cl otherwise.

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

Schedule wideMedian(int radius)
{
    constexpr QSize block(192, 128);
    return {.file = "widemedian",
            .defines = {{"PK_RUN", block.width()}, {"PK_ROWS", block.height()}, {"PK_MOST", limits::medianRadius}},
            .constants = {intBits(radius)},
            .launcher = splitInto(block)};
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
    Node node = radius <= 2
                    ? operations.scheduleNode(call.input, {.reach = reach, .edge = call.pass.edge},
                                              smallMedian(cpu, radius, call.pass.edge))
                    : operations.scheduleNode(
                        addPadding(operations, call.input, format, call.pass.edge), {.reach = reach},
                        cpu && format == Format::Bits8 && radius > 3 ? wideMedian(radius) : anyMedian(cpu, radius));
    node.format = format;
    return operations.add(std::move(node));
}

} // namespace

QList<Block> median()
{
    return {{{"median", {{"radius"}}}, addMedian}};
}

} // namespace pixkiln::blocks
