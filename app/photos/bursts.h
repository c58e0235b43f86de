#pragma once

#include "formats/reader.h"

#include <QImage>

namespace pixkiln {

/// What tells the photos of a burst from others, and from each other.
struct Appearance {
    QByteArray colors;    ///< Of a coarse grid. Empty if the picture cannot be read.
    double sharpness = 0; ///< Comparable only among pictures of one scene.

    bool operator==(const Appearance &) const = default;
};

Appearance appearanceOf(const QImage &picture);
/// Blocks, unless the answer is in the cache.
Appearance readAppearance(const QString &path);

/// The time by the camera's clock, in seconds; nothing if the file does not say.
std::optional<qint64> secondsOf(const ShootingData &shot);
bool lookAlike(const Appearance &a, const Appearance &b);

/// A picture of the same size that is transparent, but for `color` where `picture` has the fine detail of what is in
/// focus.
QImage focusOverlay(const QImage &picture, QRgb color);

} // namespace pixkiln
