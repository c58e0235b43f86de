#pragma once

#include "merge/motion.h"
#include "merge/raster.h"

namespace pixkiln::merge {

/// A frame's brightness at full size, at half of that, and so on down to about 150 pixels.
using GrayPyramid = std::vector<Raster<float>>;

GrayPyramid grayPyramidOf(const Image &frame);

/// The matrix that takes a position in `from` to the same point of the scene in `to`. The frames may differ in exposure
/// and in focus. Nothing if too little of one can be found in the other.
std::optional<Matrix3> findMotion(const GrayPyramid &from, const GrayPyramid &to, MotionModel model);

} // namespace pixkiln::merge
