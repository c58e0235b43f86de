#pragma once

#include "plan/operations.h"

namespace pixkiln {

/// What the numbers of a picture mean.
struct PictureType {
    /// How the size of a picture relates to the scale that a preview is rendered at.
    enum class Scaling {
        WithPreview,
        Fixed, ///< A table of numbers, such as a histogram. It has no colors, so it is never converted either.
    };

    int channels = 4; ///< Red, green, blue and alpha, or else one number that is no color, such as a mask's.
    Matrix3 toXyz = ColorSpace().toXyz; ///< The primaries.
    TransferCurve curve;                ///< From the numbers to light. Linear light has TransferCurve::power(1).
    bool premultiplied = false;
    Scaling scaling = Scaling::WithPreview;

    /// Four channels in `space`: as its files store them, or in linear light.
    static PictureType in(const ColorSpace &space, bool linear = false, bool premultiplied = false);
    bool isTable() const { return scaling == Scaling::Fixed; }
};

/// A node, and what its numbers mean.
struct TypedNode {
    NodeId node = -1;
    PictureType type;
};

/// `picture` with the channels, colors and alpha of `wanted`. It adds only the nodes that are needed, so passes that
/// agree have none between them.
NodeId convert(const Operations &operations, const TypedNode &picture, const PictureType &wanted);

/// `picture`, averaged down to `size` in the stored values of `space` if it is not that size.
TypedNode fitted(const Operations &operations, const TypedNode &picture, QSize size, const ColorSpace &space);

} // namespace pixkiln
