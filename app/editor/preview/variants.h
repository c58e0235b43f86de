#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

// The recipes that an edit is compared with, or that a tool shows in its place. All but alignedWith() only switch
// steps off, so that indexes stay those of the document.

/// Only the steps that move the picture or change its size: the original, in register with the result.
Recipe geometryOnly(Recipe recipe, const Filters &filters);

Recipe withoutStep(Recipe recipe, int step);

/// Only the steps before `step`: what it receives.
Recipe inputOf(Recipe recipe, int step);

/// What `step` receives, in register with the result.
Recipe alignedInputOf(Recipe recipe, const Filters &filters, int step);

/// The edit in the shape that it has when it reaches `step`.
Recipe shapedAsInputOf(Recipe recipe, const Filters &filters, int step);

/// The look of `snapshot`, in register with the result of `recipe`.
Recipe alignedWith(Recipe snapshot, const Recipe &recipe, const Filters &filters);

} // namespace pixkiln
