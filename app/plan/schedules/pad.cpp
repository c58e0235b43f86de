#include "plan/schedules/pad.h"

namespace pixkiln {

NodeId addPadding(const Operations &operations, NodeId input, Format format, Edge edge)
{
    Node node = operations.scheduleNode(input, {.edge = edge},
                                        {.file = "pad",
                                         .constants = {intBits(int(edge))},
                                         .launcher = splitInto({operations.isForCpu() ? wholeRow : 1, 1})});
    node.format = format;
    node.storage = Storage::Padded;
    return operations.add(std::move(node));
}

} // namespace pixkiln
