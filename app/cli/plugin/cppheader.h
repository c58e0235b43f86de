#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln::cli {

/// Generates the C++ header that connects a plugin's source to kernels/filter.hpp. It declares Params and, for each
/// point, generate, area or warp pass, a Setup with the values of `step` for an sRGB picture of `size`.
Result<QString> cppHeader(const FilterPtr &filter, const Step &step, QSize size);

} // namespace pixkiln::cli
