#pragma once

#include "plan/operations.h"

// Pictures whose pixels come from other places of their input: kernels/schedules/warp.cl.

namespace pixkiln {

enum class Sampling {
    Nearest, ///< For moves by whole pixels.
    Bilinear,
    Averaged, ///< Over the patch of input that a pixel covers, for where the picture shrinks.
};

/// `function` says where in `input` each pixel comes from, which must be within `footprint`. It can read `pictures`.
NodeId addWarp(const Operations &operations, Function function, QSize size, NodeId input,
               const std::vector<NodeId> &pictures, Footprint footprint, Sampling sampling);

NodeId addTransform(const Operations &operations, NodeId input, QSize size, const Matrix3 &toInput, Edge edge,
                    Sampling sampling);

/// `input` in `size`, from its top left. What that adds is transparent.
NodeId addCanvasOfSize(const Operations &operations, NodeId input, QSize size);

} // namespace pixkiln
