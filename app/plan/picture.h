#pragma once

#include "plan/operations.h"

namespace pixkiln {

/// How to interpret a picture's pixel values.
struct PictureType {
    /// How the size of a picture relates to the scale that a preview is rendered at.
    enum class Scaling {
        WithPreview,
        Fixed, ///< A table of numbers, such as a histogram. It has no colors, so it is never converted either.
    };

    int channels = 4; ///< 4 for red, green, blue and alpha, or 1 for a value that is not a color, such as a mask.
    Matrix3 toXyz = ColorSpace().toXyz; ///< The primaries.
    TransferCurve curve; ///< From pixel values to linear light. A picture in linear light has TransferCurve::power(1).
    bool premultiplied = false;
    Scaling scaling = Scaling::WithPreview;
    bool isData = false; ///< Numbers that a plugin keeps between its passes. They are never converted.

    /// Four channels in `space`, encoded with its transfer curve or, if `linear`, in linear light.
    static PictureType in(const ColorSpace &space, bool linear = false, bool premultiplied = false);
    bool isTable() const { return scaling == Scaling::Fixed; }
};

/// A node, with the type of its pixel values.
struct TypedNode {
    NodeId node = -1;
    PictureType type;
};

/// Converts `picture` to the channels, color space and alpha mode of `wanted`. It adds only the nodes that are needed,
/// so there is no conversion between passes that use the same type.
NodeId convert(const Operations &operations, const TypedNode &picture, const PictureType &wanted);

/// Downscales `picture` to `size` by averaging the encoded values of `space`. A picture of that size is returned
/// unchanged.
TypedNode downscaledTo(const Operations &operations, const TypedNode &picture, QSize size, const ColorSpace &space);

} // namespace pixkiln
