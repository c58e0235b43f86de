#pragma once

#include "core/recipe/steptree.h"

namespace pixkiln {

// The recipes that an edit is compared with, or that a tool shows in its place. Their steps keep their ids. A picture
// is "in register" with another if it is cropped, turned and sized alike.

/// Only the steps that move the picture or change its size: the original, in register with the result.
Recipe geometryOnly(const Recipe &recipe, const Filters &filters);

Recipe withoutStep(Recipe recipe, const StepId &step);

/// What `step` receives, in register with the result.
Recipe alignedInputOf(const Recipe &recipe, const Filters &filters, const StepId &step);

/// The edit in the shape that it has when it reaches `step`.
Recipe shapedAsInputOf(Recipe recipe, const Filters &filters, const StepId &step);

/// The look of `snapshot`, in register with the result of `recipe`.
Recipe alignedWith(Recipe snapshot, const Recipe &recipe, const Filters &filters);

} // namespace pixkiln
