#pragma once

#include "core/recipe/recipe.h"

// A raw file starts with the steps of the roles Develop and Adjust, and an HDR picture with that of Adjust. A recipe
// need not list them, so an unedited picture has an empty recipe.

namespace pixkiln {

/// The step of `recipe` that takes `role`: the first such one at the top that is on, and is not masked or faded. Null
/// if there is none.
const Step *startingStep(const Recipe &recipe, const Filters &filters, Filter::Role role);

/// Where a step of `role` belongs among those at the top. Retouching lies between Develop and Adjust, so that it need
/// not be done again when a slider moves.
int startingIndex(const Recipe &recipe, const Filters &filters, Filter::Role role);

/// `recipe` with the steps that `capture` needs in front, up to the role `last`. They are moved there if the recipe has
/// them, and otherwise have their defaults.
Recipe withStartingSteps(Recipe recipe, const Filters &filters, const Capture &capture,
                         Filter::Role last = Filter::Role::Adjust);

} // namespace pixkiln
