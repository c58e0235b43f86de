#pragma once

#include "plan/operations.h"

namespace pixkiln {

/// One direction of a resampling: output pixel i is centered on input place (i + 0.5) × ratio + offset.
struct Resampling {
    enum class Method { Lanczos3, Linear, Area };

    Method method = Method::Area;
    double ratio = 1;
    double offset = 0;
    double sigma = 0; ///< Above 0, the weights are a Gaussian of so many input pixels, whatever the method.
};

/// A node, not yet added, that resamples `input` to `count` pixels down, or else across.
Node resamplingNode(const Operations &operations, NodeId input, bool down, int count, const Resampling &how, Edge edge);

NodeId addResampling(const Operations &operations, NodeId input, QSize size, Resampling::Method method);

} // namespace pixkiln
