#pragma once

#include "formats/reader.h"

// What the functions of formats/reader.h do, inside the decoder. Messages do not name the file.

namespace pixkiln {

Result<Picture> decodePicture(QByteArrayView bytes, const ReadOptions &options);
Result<PictureInfo> describePicture(QByteArrayView bytes, const ReadOptions &options);

Result<Image> decodeThumbnail(QByteArrayView bytes, int side);
/// Null if the file has none.
Result<Image> decodeEmbeddedPreview(QByteArrayView bytes, int side);

} // namespace pixkiln
