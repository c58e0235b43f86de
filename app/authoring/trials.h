#pragma once

#include "core/recipe/recipe.h"

// The pictures and settings that a plugin is tried on.

namespace pixkiln {

/// A deterministic test picture with gradients, texture, and edges about `softness` pixels wide. If `translucent`, its
/// alpha varies too, and the fully transparent pixels have the color `hidden`.
Image trialPicture(QSize size, bool translucent, double softness = 0.5, Color hidden = {0, 0, 0, 0},
                   Depth depth = Depth::Float);

/// An opaque 8-bit picture with some noise, which is quick to make at any size.
Result<Image> benchmarkPicture(QSize size);

/// A step of `filter` with its example's values, and the files of exampleAssets() for its file parameters.
Step exampleStep(const Filter &filter);
/// `picture`, which for a filter that develops raw files is passed off as a sensor's samples.
Image exampleSource(const Filter &filter, Image picture);

/// Two assets: "picture", a translucent picture of `size`, and "lut", a 33-point cube that warms and adds contrast.
Assets exampleAssets(QSize size);

/// Values to test: each parameter at each of its extremes in turn, then all parameters at their first extreme, and all
/// at their last.
QList<QJsonObject> extremesOf(const Filter &filter, const QJsonObject &example);

/// The difference between two pictures, in 8-bit levels. Colors are clamped to 0 to 1 and premultiplied first.
struct Distance {
    double most = 0; ///< Infinite if the sizes differ or a value is not finite.
    double mean = 0;
    double shareAboveOne = 0;
    QPoint where;
};

Distance distanceBetween(const Image &a, const Image &b);

/// Downscales `image` so that each pixel is the mean of the area that it covers.
Image averagedTo(const Image &image, QSize size);

} // namespace pixkiln
