#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln::cli {

/// C++ that joins a plugin's source to kernels/filter.hpp: its Params, and for each point, generate, area or warp pass
/// a Setup with the values of `step` on an sRGB picture of `size`.
Result<QString> cppHeader(const FilterPtr &filter, const Step &step, QSize size);

} // namespace pixkiln::cli
