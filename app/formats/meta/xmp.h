#pragma once

#include <QByteArray>
#include <QSize>

#include <optional>

namespace pixkiln {

/// `packet` updated for an upright picture of `size`. Thumbnails and other data tied to the source's pixels are
/// removed, as are locations unless `keepLocation`. Nothing if the packet is not well-formed XML.
std::optional<QByteArray> exportedXmp(const QByteArray &packet, QSize size, bool keepLocation);

// In a JPEG file, XMP that does not fit in one segment is stored as an "extension", which the main packet refers to by
// its digest.

/// `packet` with the properties of `extension` added.
QByteArray mergedXmp(QByteArray packet, const QByteArray &extension);

/// A packet that holds only a reference to the extension with this digest.
QByteArray xmpNaming(const QByteArray &digest);

} // namespace pixkiln
