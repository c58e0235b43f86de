#pragma once

#include "plan/operations.h"

namespace pixkiln {

/// One direction of a resampling: output pixel i is centered on input position (i + 0.5) × ratio + offset.
struct Resampling {
    enum class Method { Lanczos3, Linear, Area };

    Method method = Method::Area;
    double ratio = 1;
    double offset = 0;
    /// If above 0, `method` is ignored and the weights are a Gaussian with this sigma, in input pixels.
    double sigma = 0;
};

/// A node, not yet added, that resamples `input` to `count` pixels: vertically if `down`, and otherwise horizontally.
Node resamplingNode(const Operations &operations, NodeId input, bool down, int count, const Resampling &how, Edge edge);

NodeId addResampling(const Operations &operations, NodeId input, QSize size, Resampling::Method method);

} // namespace pixkiln
