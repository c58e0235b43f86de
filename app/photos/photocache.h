#pragma once

#include "formats/reader.h"

#include <QImage>

// What was learned from pictures, kept in the user's cache folder. Any of it may be deleted or damaged at any time, and
// is then made again. These functions are thread-safe.

namespace pixkiln {

/// The bytes that were kept for `key`; null if there are none.
QByteArray cachedBytes(const QString &key);
void cacheBytes(const QString &key, const QByteArray &bytes);

QImage cachedThumbnail(const QString &key);
void cacheThumbnail(const QString &key, const QImage &thumbnail);

/// Like readPictureInfo().
Result<PictureInfo> cachedPictureInfo(const QString &path);

/// Deletes the oldest entries until the rest fit.
void trimPhotoCache(qint64 mostBytes = 1 << 30);

} // namespace pixkiln
