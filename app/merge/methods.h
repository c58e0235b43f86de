#pragma once

#include "merge/series.h"

namespace pixkiln::merge {

/// The two merges. They leave the edit and the notices to mergePhotos().
Result<Merged> mergeBracket(Series &series);
Result<Merged> mergeFocusStack(Series &series);

/// An HDR picture of `light`, which is linear. With `flatness` 1, it starts with the contrast that a raw file gets.
Result<Image> hdrPicture(const Raster<Rgba> &light, const ColorSpace &primaries, double flatness);

} // namespace pixkiln::merge
