#pragma once

#include "core/image/image.h"

#include <QImage>

namespace pixkiln {

/// `image`'s own pixels, without a copy; the QImage keeps them alive, and copies them before any write. Its format is
/// that of the image's Depth. It carries no color space: see DisplayTransform.
QImage toQImage(const Image &image);

/// A copy of `picture`, such as one from the clipboard, at the depth that loses nothing and in its own color space.
Result<Image> fromQImage(const QImage &picture);

} // namespace pixkiln
