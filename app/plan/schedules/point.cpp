#include "plan/schedules/point.h"

#include "plan/schedules/pad.h"
#include "plan/schedules/vectors.h"

namespace pixkiln {
namespace {

using Access = Input::Access;

constexpr auto lookUpLevels = u"pk_look_up_levels";

/// On a CPU a work-item takes `rows` rows, and on a GPU `span` pixels.
Schedule pointSchedule(const Operations &operations, Fusion fusion, int span, int rows = 1, bool looksUp = false)
{
    const bool cpu = operations.isForCpu();
    return {.file = "point",
            .defines = {{"PK_SPAN", span}, {"PK_ROWS", rows}, {"PK_LOOKS_UP", looksUp}},
            .launcher = splitInto(cpu ? QSize(wholeRow, rows) : QSize(span, 1), 64),
            .fusion = fusion,
            .makesPixel = cpu && looksUp};
}

void addPictures(Node &node, const std::vector<NodeId> &pictures)
{
    for (const NodeId picture : pictures)
        node.inputs.push_back({picture, Access::Picture, {.whole = true}});
}

} // namespace

Node pointNode(const Operations &operations, Function function, QSize size, const std::vector<NodeId> &inputs,
               const std::vector<NodeId> &pictures)
{
    // Several pixels for each work-item only help to overlap their loads.
    Node node{.maker = pointSchedule(operations, Fusion::Inline, inputs.empty() ? 1 : 4),
              .function = std::move(function),
              .size = size};
    for (NodeId input : inputs) {
        // Unfused, a function always gets floats, so that its program does not depend on what comes before it.
        const Format format = operations[input].format;
        if (!operations.fuses() && format != Format::Float && format != Format::Gray && !node.calls(u"pk_copy"))
            input = applyFunction(operations.forOwner({}), engineFunction("pk_copy"), input);
        node.inputs.push_back({input, Access::Pixel});
    }
    addPictures(node, pictures);
    return node;
}

NodeId addArea(const Operations &operations, Function function, QSize size, const std::vector<NodeId> &inputs,
               const std::vector<NodeId> &pictures, const Footprint &footprint)
{
    Node node{.maker = function.isRewritten ? vectorSchedule(Fusion::Epilogue)
                                            : pointSchedule(operations, Fusion::Epilogue, 1),
              .function = std::move(function),
              .size = size};
    for (const NodeId input : inputs)
        node.inputs.push_back({addPadding(operations, input, Format::Planar, footprint.edge), Access::Area, footprint});
    addPictures(node, pictures);
    return operations.add(std::move(node));
}

// The function runs once on a ramp of the 256 levels, which gives a lookup table for the picture's pixels. A following
// per-channel function is applied to that table, so a whole chain of them costs one lookup.
NodeId addPerChannel(const Operations &operations, Function function, NodeId input, const std::vector<NodeId> &pictures)
{
    const Node &before = operations[input];
    const bool continues = before.calls(lookUpLevels);
    if (!operations.fuses() || (!continues && before.format != Format::Bits8))
        return applyFunction(operations, std::move(function), input, pictures);

    const NodeId ramp = continues
                            ? before.inputs.back().node
                            : operations.forOwner({}).add(pointNode(operations, engineFunction("pk_ramp"), {256, 1}));
    Node node{.maker = pointSchedule(operations, Fusion::Inline, 4, 8, true),
              .function = engineFunction(QString::fromUtf16(lookUpLevels)),
              .inputs = {{continues ? before.inputs.front().node : input, Access::PackedPixel}},
              .size = before.size,
              .opaque = before.opaque,
              .steps = (continues ? before.steps : QList<StepId>()) + operations.owner().steps};
    addPictures(node, {applyFunction(operations, std::move(function), ramp, pictures)});
    QStringList labels{continues ? before.label : QString(), operations.owner().label};
    labels.removeAll(QString());
    node.label = labels.join(" + ");
    return operations.add(std::move(node));
}

NodeId applyFunction(const Operations &operations, Function function, NodeId input, const std::vector<NodeId> &pictures)
{
    Node node = pointNode(operations, std::move(function), operations[input].size, {input}, pictures);
    node.opaque = operations[input].opaque;
    return operations.add(std::move(node));
}

} // namespace pixkiln
