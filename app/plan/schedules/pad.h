#pragma once

#include "plan/operations.h"

namespace pixkiln {

/// A copy of `input` in `format` that goes on beyond the picture as `edge` says, so that its one reader needs no edge
/// tests.
NodeId addPadding(const Operations &operations, NodeId input, Format format, Edge edge);

} // namespace pixkiln
