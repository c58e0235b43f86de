#pragma once

#include <QStringList>

#include <optional>

class QMimeData;

// What was dropped or pasted.

namespace pixkiln {

QStringList localFiles(const QMimeData &data);

/// The bytes of a picture from another program, for the decoder. Never ask QMimeData::imageData() for such a picture,
/// since Qt would decode it in this process. Only our own pictures come without bytes.
std::optional<QByteArray> encodedPicture(const QMimeData &data);

} // namespace pixkiln
