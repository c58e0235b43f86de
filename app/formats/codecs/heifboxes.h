#pragma once

#include <QByteArray>

// The little that Pixkiln reads by itself of the boxes that HEIC and AVIF files are made of.

namespace pixkiln {

/// Whether a box that holds the picture extends past the end of the file. Other trailing data is ignored, because
/// phones append their own.
bool heifEndsEarly(QByteArrayView bytes);

/// Since iOS 18, the EXIF and the gain map each refer to two items: the picture, and its HDR version. Before 1.18,
/// libheif refuses that. This gives a copy of the file in which they refer only to the picture, or nothing if the file
/// has no such references.
QByteArray withSingleReferences(QByteArrayView bytes);

} // namespace pixkiln
