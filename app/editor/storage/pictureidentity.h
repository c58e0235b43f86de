#pragma once

#include "core/image/image.h"

// The two members of a PictureIdentity by which a stored edit knows its picture.

namespace pixkiln {

/// 32 hexadecimal digits that stand for `bytes`.
QString digestOf(const QByteArray &bytes);

/// A digest of a file's size and of three pieces of it, so it takes no longer for a large file. It is empty if the file
/// cannot be read.
QString fileDigest(const QString &path);

/// The picture's size, and the average gray of each cell of a coarse grid, as in "6000x4000:1f2a…".
QString pixelSignature(const Image &image);

/// Whether two signatures are of one picture. They may differ as little as two versions of a decoder do.
bool isSamePicture(const QString &signature, const QString &other);

} // namespace pixkiln
