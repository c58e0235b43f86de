#include "plan/schedules/warp.h"

#include "plan/transforms.h"

namespace pixkiln {

NodeId addWarp(const Operations &operations, Function function, QSize size, NodeId input,
               const std::vector<NodeId> &pictures, Footprint footprint, Sampling sampling)
{
    // Room for the interpolation, and for the widest patch that warp.cl averages over.
    const int margin = sampling == Sampling::Averaged ? 15 : 2;
    footprint.reach += QSize(margin, margin);
    footprint.sparse = true;
    const QSize block = operations.isForCpu() ? QSize(128, 16) : QSize(1, 4);
    Node node = operations.scheduleNode(input, footprint,
                                        {.file = "warp",
                                         .defines = {{"PK_RUN", block.width()},
                                                     {"PK_ROWS", block.height()},
                                                     {"PK_EDGE", int(footprint.edge)},
                                                     {"PK_EXACT", sampling == Sampling::Nearest},
                                                     {"PK_SHRINKS", sampling == Sampling::Averaged}},
                                         .launcher = splitInto(block),
                                         .fusion = Fusion::Epilogue});
    node.function = std::move(function);
    node.size = size;
    node.format = sampling == Sampling::Nearest ? operations[input].format : Format::Float;
    for (const NodeId picture : pictures)
        node.inputs.push_back({picture, Input::Access::Picture, {.whole = true}});
    return operations.add(std::move(node));
}

NodeId addTransform(const Operations &operations, NodeId input, QSize size, const Matrix3 &toInput, Edge edge,
                    Sampling sampling)
{
    const Function function =
        engineFunction(isAffine(toInput) ? "pk_affine" : "pk_transform", Constants(toInput.m.begin(), toInput.m.end()));
    return addWarp(operations, function, size, input, {}, {.toInput = toInput, .edge = edge}, sampling);
}

NodeId addCanvasOfSize(const Operations &operations, NodeId input, QSize size)
{
    return operations[input].size == size
               ? input
               : addTransform(operations, input, size, {}, Edge::Transparent, Sampling::Nearest);
}

} // namespace pixkiln
