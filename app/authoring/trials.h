#pragma once

#include "core/recipe/recipe.h"

// The pictures and settings that a plugin is tried on.

namespace pixkiln {

/// A repeatable picture with gradients, edges about `softness` pixels wide, and texture. If `translucent`, its alpha
/// varies too, down to 0, and the color under that is `hidden`.
Image trialPicture(QSize size, bool translucent, double softness = 0.5, Color hidden = {0, 0, 0, 0},
                   Depth depth = Depth::Float);

/// An opaque 8-bit picture with some noise, which is quick to make at any size.
Result<Image> benchmarkPicture(QSize size);

/// A step of `filter` with its example's values, and the files of exampleAssets() for its file parameters.
Step exampleStep(const Filter &filter);

/// "picture", a translucent one of `size`, and "lut", a cube of side 33 that warms and adds contrast.
Assets exampleAssets(QSize size);

/// Each parameter at each of its extremes, then all at their first, and all at their last.
QList<QJsonObject> extremesOf(const Filter &filter, const QJsonObject &example);

/// How far apart two pictures are, in 8-bit levels. Colors count by their alpha, and within 0 to 1.
struct Distance {
    double most = 0; ///< Infinite if the sizes differ or a value is not finite.
    double mean = 0;
    double shareAboveOne = 0;
    QPoint where;
};

Distance distanceBetween(const Image &a, const Image &b);

/// Each pixel is the mean of the area of `image` that it covers.
Image averagedTo(const Image &image, QSize size);

} // namespace pixkiln
