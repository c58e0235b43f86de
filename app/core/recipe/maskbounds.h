#pragma once

#include "core/base/stepid.h"
#include "core/recipe/mask.h"

namespace pixkiln {

/// A rectangle outside which `mask` is 0, in fractions of a source picture of `size`.
QRectF boundsOf(const Mask &mask, QSize size);

/// The part of the source picture in which an object or the sky is looked for. It is `region` of the picture at
/// `scale`, which then has `size`.
struct SelectionWindow {
    double scale = 1;
    QSize size;
    QRect region;
};

/// Nothing unless `shape` is the sky, or an object that has been marked.
std::optional<SelectionWindow> selectionWindow(const MaskShape &shape, QSize sourceSize);
/// Where the object may lie: in its box, and around the strokes that add to it.
QRectF objectBox(const ObjectMask &mask, QSize sourceSize);
/// The name of the asset that holds what was found for a step's shape. It is white there, and covers the window.
QString selectionAssetName(const StepId &step, qsizetype shape);

} // namespace pixkiln
