#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln::merge {

/// An edit that brings the highlights and the shadows of an HDR `picture` within a screen's range.
///
/// resources/merge has a recipe of one step for each of the two, at full strength. The edit is that step with the sum
/// of their values, each scaled by how much the picture needs it.
Result<Recipe> toneMappingFor(const Image &picture);

} // namespace pixkiln::merge
