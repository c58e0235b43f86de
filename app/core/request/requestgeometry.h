#pragma once

#include "core/recipe/geometry.h"
#include "core/request/request.h"

namespace pixkiln {

/// The geometry of what `request` renders: its recipe, up to any pass that it inspects.
Result<Geometry> geometryOf(const RenderRequest &request);

} // namespace pixkiln
