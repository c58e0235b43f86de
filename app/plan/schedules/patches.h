#pragma once

#include "plan/operations.h"

namespace pixkiln {

/// Turns a node of pointNode() into one that changes only `patches` of its first input, or that makes a table from
/// them. Those of its pictures that are in `local` are then read only as the patches say.
Node withinPatches(const Operations &operations, Node node, const std::vector<Patch> &patches,
                   const std::vector<NodeId> &local, bool isTable);

} // namespace pixkiln
