#pragma once

#include <QByteArray>
#include <QSize>

#include <optional>

namespace pixkiln {

/// `packet` for an upright picture of `size`: without thumbnails and other things that belong to the source's pixels
/// and, unless `keepLocation`, without places. Nothing if it is not well-formed XML.
std::optional<QByteArray> exportedXmp(const QByteArray &packet, QSize size, bool keepLocation);

// A JPEG file holds what does not fit in one segment as an "extension", which the packet names by its digest.

/// `packet` with the properties of `extension` added.
QByteArray mergedXmp(QByteArray packet, const QByteArray &extension);

/// A packet that only names the extension with this digest.
QByteArray xmpNaming(const QByteArray &digest);

} // namespace pixkiln
