#pragma once

#include "core/recipe/steptree.h"

namespace pixkiln {

// Variants of a recipe, for comparing with the edit or for a tool to show instead of it. Their steps keep their ids.
// Two pictures are "in register" if they are cropped, rotated and sized the same way, so that their pixels line up.

/// Only the steps that move the picture or change its size: the original, in register with the result.
Recipe geometryOnly(const Recipe &recipe, const Filters &filters);

Recipe withoutStep(Recipe recipe, const StepId &step);

/// The input of `step`, in register with the result.
Recipe alignedInputOf(const Recipe &recipe, const Filters &filters, const StepId &step);

/// The edit with the geometry steps from `step` on disabled, so that the result has the shape of that step's input.
Recipe shapedAsInputOf(Recipe recipe, const Filters &filters, const StepId &step);

/// The look of `snapshot`, in register with the result of `recipe`.
Recipe alignedWith(Recipe snapshot, const Recipe &recipe, const Filters &filters);

} // namespace pixkiln
