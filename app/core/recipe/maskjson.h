#pragma once

#include "core/base/jsonreader.h"
#include "core/recipe/mask.h"

namespace pixkiln {

/// Reads a mask, or a single shape as shorthand for a mask. Errors are reported through `json`.
Mask readMask(const JsonReader &json);

QJsonObject toJson(const Mask &mask);
/// Its "type", such as "ellipse".
QString typeNameOf(const MaskShape &shape);

} // namespace pixkiln
