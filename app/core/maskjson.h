#pragma once

#include "core/jsonreader.h"
#include "core/mask.h"

namespace pixkiln {

/// Reads a mask, or a single shape that stands for one. Complaints go to `json`.
Mask readMask(const JsonReader &json);

QJsonObject toJson(const Mask &mask);

} // namespace pixkiln
