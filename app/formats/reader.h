#pragma once

#include "core/image/image.h"
#include "formats/metadata.h"

#include <QStringList>

#include <stop_token>

class QImage;

namespace pixkiln {

// The format comes from a file's content, never from its name. Every error names the file and the cause. All of these
// may run on several threads at once.

/// A file's content.
struct Picture {
    Image image; ///< Upright, in its own color space.
    Metadata metadata;
    QString format;      ///< For people, such as "JPEG".
    QStringList notices; ///< Each names the file, and says for example that only its first page was opened.
};

struct ReadOptions {
    /// Give the readable part of a file that ends early, with a notice, rather than Kind::Truncated.
    bool acceptTruncated = false;
    /// Give Kind::Damaged rather than a notice for a file that decodes, but probably to the wrong pixels. For when
    /// nobody is going to look at it.
    bool refuseDoubtful = false;
};

Result<Picture> readPicture(const QString &path, const ReadOptions &options = {}, const std::stop_token &stop = {});

/// The upright size, from the header alone.
Result<QSize> readPictureSize(const QString &path);

/// An upright sRGB picture that fits in `side` × `side`, decoded at a reduced size where the format allows.
Result<QImage> readThumbnail(const QString &path, int side);

/// The usual endings of the files that can be read, in lower case without the dot.
const QStringList &readableSuffixes();

/// The files in `folder` that have such an ending, in any case, in natural order. Hidden ones are left out.
QStringList picturesInFolder(const QString &folder, bool recursive = false);

} // namespace pixkiln
