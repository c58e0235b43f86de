// The blocks "box", "minimum" and "maximum", which combine the pixels in a rectangle around each pixel. window.cl can
// do all three, one direction at a time. On a CPU, box.cl does an 8-bit box, and extreme.cl the minimum and maximum.
// On a GPU, smallextreme.cl does those two for the usual radii.

#include "core/base/limits.h"
#include "plan/block.h"

namespace pixkiln::blocks {
namespace {

enum class Join { Mean, Minimum, Maximum };

constexpr int mostWholeBoxRadius = 1024;

NodeId addWholeBox(const BlockCall &call, QSize radius)
{
    // Each work-item must first sum the rows above its block, so a larger box gets taller blocks to amortize that.
    const QSize block(2048, 64 + 4 * radius.height());
    return call.operations.add(
        call.operations.scheduleNode(call.input, {.reach = radius, .edge = call.pass.edge},
                                     {.file = "box",
                                      .defines = {{"PK_RUN", block.width()}, {"PK_MOST", mostWholeBoxRadius}},
                                      .constants = {intBits(int(call.pass.edge)), intBits(radius.width()),
                                                    intBits(radius.height()), intBits(block.height())},
                                      .launcher = splitInto(block),
                                      .fusion = Fusion::Epilogue}));
}

NodeId addSmallExtreme(const BlockCall &call, Join join, QSize radius)
{
    constexpr int columns = 128;
    const int rows = std::min(radius.width(), radius.height()) >= 4 ? 8 : 2;
    const int width = (columns - 2 * radius.width()) / rows * rows;
    const auto launcher = [=](QSize region, int groupItems) {
        const int items = std::min(groupItems, +columns);
        return Launch{{(region.width() + width - 1) / width * items, (region.height() + rows - 1) / rows}, {items, 1}};
    };
    Node node = call.operations.scheduleNode(
        call.input, {.reach = radius, .edge = call.pass.edge},
        {.file = "smallextreme",
         .defines = {{"PK_MINIMUM", join == Join::Minimum}, {"PK_RUN", columns}, {"PK_ROWS", rows}},
         .constants = {intBits(int(call.pass.edge)), intBits(radius.width()), intBits(radius.height()), intBits(width)},
         .launcher = launcher});
    node.format = call.operations[call.input].format;
    return call.operations.add(std::move(node));
}

Schedule oneDirection(bool cpu, Join join, bool down, int radius, Edge edge)
{
    // A work-item handles a whole number of window lengths. On a CPU, it gets enough of them to amortize its overhead.
    const int side = 2 * radius + 1, along = side * (cpu ? 1 + (down ? 32 : 4096) / side : 1);
    const bool isExtreme = cpu && join != Join::Mean;
    const QSize block = down ? QSize(isExtreme ? 1024 : cpu ? 256 : 1, along) : QSize(isExtreme ? 4096 : along, 1);
    Schedule schedule{
        .file = isExtreme ? "extreme" : "window",
        .defines = {{"PK_DOWN", down}, {"PK_BOX", join == Join::Mean}, {"PK_MINIMUM", join == Join::Minimum}},
        .constants = {intBits(int(edge)), intBits(radius), intBits(along)},
        .launcher = splitInto(block)};
    if (isExtreme)
        schedule.defines << std::pair("PK_RUN", block.width()) << std::pair("PK_MOST", limits::reach);
    else
        schedule.defines << std::pair("PK_LANES", down ? block.width() : 1);
    return schedule;
}

template <Join join>
NodeId addWindow(const BlockCall &call)
{
    const Operations &operations = call.operations;
    const QSize radius = call.pair("radius", limits::reach).toSize();
    if (operations.isForCpu() && join == Join::Mean && operations[call.input].format == Format::Bits8
        && !radius.isNull() && std::max(radius.width(), radius.height()) <= mostWholeBoxRadius)
        return addWholeBox(call, radius);
    if (!operations.isForCpu() && join != Join::Mean && !radius.isEmpty()
        && std::max(radius.width(), radius.height()) <= 24)
        return addSmallExtreme(call, join, radius);

    NodeId last = call.input;
    for (const bool down : {true, false}) {
        const int reach = down ? radius.height() : radius.width();
        if (reach == 0)
            continue;
        Node node =
            operations.scheduleNode(last, {.reach = down ? QSize(0, reach) : QSize(reach, 0), .edge = call.pass.edge},
                                    oneDirection(operations.isForCpu(), join, down, reach, call.pass.edge));
        node.format = join == Join::Mean ? Format::Float : operations[last].format;
        last = operations.add(std::move(node));
    }
    return last;
}

} // namespace

QList<Block> window()
{
    return {{{"box", {{"radius"}}}, addWindow<Join::Mean>},
            {{"minimum", {{"radius"}}}, addWindow<Join::Minimum>},
            {{"maximum", {{"radius"}}}, addWindow<Join::Maximum>}};
}

} // namespace pixkiln::blocks
