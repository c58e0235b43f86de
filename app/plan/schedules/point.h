#pragma once

#include "plan/operations.h"

// Nodes whose function computes each output pixel independently; see kernels/schedules/point.cl.

namespace pixkiln {

/// A node, not yet added, that calls `function` with the pixel at the same position in each of `inputs`. The function
/// can read `pictures` anywhere.
Node pointNode(const Operations &operations, Function function, QSize size, const std::vector<NodeId> &inputs = {},
               const std::vector<NodeId> &pictures = {});

/// Adds a node for an area function, which reads a neighborhood of each input.
NodeId addArea(const Operations &operations, Function function, QSize size, const std::vector<NodeId> &inputs,
               const std::vector<NodeId> &pictures, const Footprint &footprint);

/// Adds a node for a function that treats each color channel separately. On 8-bit input, it becomes a lookup table.
NodeId addPerChannel(const Operations &operations, Function function, NodeId input,
                     const std::vector<NodeId> &pictures = {});

/// Adds a node that applies `function` to `input`. The function must keep an opaque picture opaque.
NodeId applyFunction(const Operations &operations, Function function, NodeId input,
                     const std::vector<NodeId> &pictures = {});

} // namespace pixkiln
