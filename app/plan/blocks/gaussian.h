#pragma once

#include "plan/operations.h"

namespace pixkiln {

NodeId addGaussian(const Operations &operations, NodeId input, QSizeF sigma, Edge edge);

} // namespace pixkiln
