#pragma once

#include "core/image.h"

namespace pixkiln {

/// The same colors in `space`, at `depth`; `image` itself if its values would not change.
Result<Image> convertImage(const Image &image, const ColorSpace &space, Depth depth);

} // namespace pixkiln
