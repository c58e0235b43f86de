#pragma once

#include "core/image/image.h"

// Computes the `file` and `pixels` members of a PictureIdentity, by which a stored edit recognizes its picture.

namespace pixkiln {

/// A hash of `bytes`, as 32 hexadecimal digits.
QString digestOf(const QByteArray &bytes);

/// A digest of a file's size and of three pieces of it, so it takes no longer for a large file. It is empty if the file
/// cannot be read.
QString fileDigest(const QString &path);

/// The picture's size, and the average gray of each cell of a coarse grid, as in "6000x4000:1f2a…".
QString pixelSignature(const Image &image);

/// Whether two signatures belong to the same picture. Small differences, as between versions of a decoder, are
/// tolerated.
bool isSamePicture(const QString &signature, const QString &other);

} // namespace pixkiln
