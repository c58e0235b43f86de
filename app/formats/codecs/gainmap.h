#pragma once

#include "formats/codecs/codec.h"

// A gain map is a second, smaller JPEG file after the photo's own. An index in the Multi-Picture Format (MPF) says
// where it lies, and its XMP says what its levels mean.

namespace pixkiln {

/// The files after the first that `index` lists. `index` is the content of an MPF segment of `file`.
QList<QByteArrayView> companionsIn(QByteArrayView file, QByteArrayView index);

/// Whether a decoded JPEG file has a gain map of Ultra HDR's kind, or of Apple's.
bool hasGainMap(const Decoded &photo);
/// Replaces the image of such a photo, whose colors have been interpreted, by floats with all the light that the map
/// adds.
Result<> applyGainMap(Decoded &photo);

/// Encodes an Ultra HDR file, with the gain map of the request's metadata.
Result<Encoded> encodeUltraHdr(EncodeRequest request);

} // namespace pixkiln
