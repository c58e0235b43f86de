// Work that follows a few spots rather than the whole picture; see kernels/schedules/patches.cl.

#include "plan/schedules/patches.h"

namespace pixkiln {

Node withinPatches(const Operations &operations, Node node, const std::vector<Patch> &patches,
                   const std::vector<NodeId> &local, bool isTable)
{
    for (Input &input : node.inputs) {
        if (input.access == Input::Access::Picture && std::ranges::count(local, input.node) > 0 && !patches.empty())
            input.footprint = {.sparse = true, .patches = patches};
    }
    auto &schedule = std::get<Schedule>(node.maker);
    schedule.fusion = Fusion::Never;
    if (isTable)
        node.storage = Storage::Materialized;
    // A GPU just calls the function for every pixel.
    if (isTable || !operations.isForCpu())
        return node;

    std::vector<Patch> sorted = patches;
    std::ranges::sort(sorted, {}, [](const Patch &patch) { return patch.made.left(); });
    schedule.file = "patches";
    schedule.constants = {float(patches.size())};
    for (const auto &[made, read] : sorted)
        schedule.constants.insert(schedule.constants.end(), {float(made.left()), float(made.top()),
                                                             float(made.right() + 1), float(made.bottom() + 1)});
    return node;
}

} // namespace pixkiln
