#pragma once

#include "core/recipe.h"

namespace pixkiln::test {

/// A step of `filter` with its example's values, and the files of exampleAssets() for its file parameters.
Step exampleStep(const Filter &filter);

/// "picture", a translucent one of `size`, and "lut", a cube of side 33 that warms and adds contrast.
Assets exampleAssets(QSize size);

} // namespace pixkiln::test
