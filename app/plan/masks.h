#pragma once

#include "core/recipe/recipe.h"
#include "plan/picture.h"

namespace pixkiln {

/// Draws a picture of `size`, from whose pixels `toSource` leads to those of the full-size source.
using Drawing = std::function<NodeId(QSize size, const Matrix3 &toSource)>;

/// Where a mask is drawn, and what its shapes read.
struct MaskContext {
    QSize size;
    Matrix3 toSource; ///< From the mask's pixels to those of the full-size source.
    QSize sourceSize;
    const ColorSpace &space;
    std::function<NodeId()> input;                    ///< The step's input, in the mask's size.
    std::function<NodeId(const QString &)> fileNode;  ///< A picture file, premultiplied.
    std::function<NodeId(qsizetype shape)> selection; ///< What was found for an object or the sky.
    /// Draws before the warps that the mask follows, and takes the drawing through them.
    std::function<NodeId(const Drawing &)> throughWarps;
};

/// A one-channel picture that is 1 where `mask` applies.
TypedNode addMask(const Operations &operations, const Mask &mask, const MaskContext &context);

/// A picture whose red and green are the place that each pixel of a mask has in the source picture, in fractions.
NodeId addMaskPlaces(const Operations &operations, const MaskContext &context);

} // namespace pixkiln
