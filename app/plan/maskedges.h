#pragma once

#include "plan/operations.h"

// Changes to the edges of a mask; see kernels/engine/mask.cl. Lengths are in pixels.

namespace pixkiln {

/// A node, not yet added, that makes a mask with the function "pk_mask_" + `function`.
Node maskNode(const Operations &operations, const QString &function, QSize size, const std::vector<NodeId> &inputs = {},
              Constants values = {}, const std::vector<NodeId> &pictures = {});

/// Moves the edges outward by `distance`, or inward if that is negative. Soft edges stay soft.
NodeId addGrownMask(const Operations &operations, NodeId mask, double distance);

/// Fits the edges to those of `picture`, moving them by up to about twice `radius`.
NodeId addRefinedMask(const Operations &operations, NodeId mask, NodeId picture, double radius);

} // namespace pixkiln
