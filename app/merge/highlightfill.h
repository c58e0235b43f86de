#pragma once

#include "merge/raster.h"

namespace pixkiln::merge {

/// Suppose that the sky is clipped in the reference frame, and a bird crosses it in the darker one. No frame then has
/// the sky behind the bird, and a dull patch of the bird's shape would stay in it. This fills such `holes`, a mask from
/// 0 to 1, smoothly from the highlights that touch them. A highlight is any light above `bright`.
void fillHighlights(Raster<Rgba> &light, const Raster<float> &holes, float bright);

} // namespace pixkiln::merge
