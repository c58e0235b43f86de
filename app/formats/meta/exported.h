#pragma once

#include "core/image/image.h"
#include "formats/metadata.h"

#include <QStringList>

namespace pixkiln {

/// The metadata to write with `image`, which was made from a picture that had `source`: upright, of the new size,
/// without thumbnails, and with as much as `keep` says. Adds to `notices` if something else is lost.
Metadata exportedMetadata(const Metadata &source, const Image &image, KeepMetadata keep, QStringList &notices);

/// The EXIF of `metadata` with its IPTC records as a field, for formats that have no other place for them.
QByteArray exifWithIptc(const Metadata &metadata);

} // namespace pixkiln
