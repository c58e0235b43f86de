#pragma once

#include "plan/operations.h"

// Functions that make each pixel on their own: kernels/schedules/point.cl.

namespace pixkiln {

/// A node, not yet added, that calls `function` with the pixel at its place in each of `inputs`. The function can read
/// `pictures` anywhere.
Node pointNode(const Operations &operations, Function function, QSize size, const std::vector<NodeId> &inputs = {},
               const std::vector<NodeId> &pictures = {});

/// Adds such a node for an area function, which reads its inputs around its place.
NodeId addArea(const Operations &operations, Function function, QSize size, const std::vector<NodeId> &inputs,
               const std::vector<NodeId> &pictures, const Footprint &footprint);

/// Adds one for a function that works on each color channel alone. On 8-bit input, it becomes a table.
NodeId addPerChannel(const Operations &operations, Function function, NodeId input,
                     const std::vector<NodeId> &pictures = {});

/// `input` through a function that leaves an opaque picture opaque.
NodeId applyFunction(const Operations &operations, Function function, NodeId input,
                     const std::vector<NodeId> &pictures = {});

} // namespace pixkiln
