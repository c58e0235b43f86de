#pragma once

#include "core/image/image.h"
#include "formats/metadata.h"

#include <QStringList>

#include <stop_token>

class QImage;

namespace pixkiln {

// The format comes from a file's content, never from its name. Every error names the file and the cause. All functions
// here are thread-safe.

/// A file's content.
struct Picture {
    Image image; ///< Upright, in its own color space.
    Metadata metadata;
    QString format;      ///< For display, such as "JPEG".
    QStringList notices; ///< Each names the file, and says for example that only its first page was opened.
};

struct ReadOptions {
    /// Give the readable part of a file that ends early, with a notice, rather than Kind::Truncated.
    bool acceptTruncated = false;
    /// Fail with Kind::Damaged, instead of adding a notice, if a file decodes but its pixels are probably wrong. This
    /// is for unattended use, where nobody would see the damage.
    bool refuseDoubtful = false;
};

Result<Picture> readPicture(const QString &path, const ReadOptions &options = {}, const std::stop_token &stop = {});

/// The upright size, from the header alone.
Result<QSize> readPictureSize(const QString &path);

/// An upright sRGB picture that fits in `side` × `side`, decoded at a reduced size where the format allows.
Result<QImage> readThumbnail(const QString &path, int side);

/// The usual extensions of the readable formats, in lower case without the dot.
const QStringList &readableSuffixes();

/// The files in `folder` with one of readableSuffixes(), ignoring case, in natural order. Hidden files are left out.
QStringList picturesInFolder(const QString &folder, bool recursive = false);

} // namespace pixkiln
