#pragma once

#include "core/recipe/recipe.h"
#include "plan/picture.h"

namespace pixkiln {

/// Where a mask is drawn, and what its shapes read.
struct MaskContext {
    QSize size;
    Matrix3 toSource; ///< From the mask's pixels to those of the full-size source.
    QSize sourceSize;
    const ColorSpace &space;
    std::function<NodeId()> input;                   ///< The step's input, in the mask's size.
    std::function<NodeId(const QString &)> fileNode; ///< A picture file, premultiplied.
};

/// A one-channel picture that is 1 where `mask` applies.
TypedNode addMask(const Operations &operations, const Mask &mask, const MaskContext &context);

} // namespace pixkiln
