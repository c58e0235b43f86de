#pragma once

#include "formats/exportoptions.h"

#include <QStringList>

namespace pixkiln {

/// The metadata to write with `image`, given the original picture's metadata `source`. The orientation and size are
/// updated, thumbnails are removed, texts go where the format has room for them, and `options` decide how much of the
/// rest stays. Adds to `notices` if anything else is lost.
Metadata exportedMetadata(const Metadata &source, const Image &image, const ExportOptions &options,
                          QStringList &notices);

/// The EXIF of `metadata` with its IPTC records as a field, for formats that have no other place for them.
QByteArray exifWithIptc(const Metadata &metadata);

} // namespace pixkiln
