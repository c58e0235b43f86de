#pragma once

#include "plan/operations.h"

namespace pixkiln {

/// A copy of `input` in `format`, extended beyond the picture according to `edge`, so that its only reader needs no
/// bounds checks.
NodeId addPadding(const Operations &operations, NodeId input, Format format, Edge edge);

} // namespace pixkiln
