#pragma once

#include "formats/meta/tiffdirectory.h"

namespace pixkiln {

/// The EXIF directories, without the fields that link them, the thumbnail's directory, or any field that describes
/// pixel storage. The fields point into the bytes that they were read from.
struct Exif {
    TiffDirectory main, photo, gps, interop;

    /// Reads an EXIF block, or a whole TIFF or raw file. Whatever is damaged is left out.
    static Exif read(QByteArrayView bytes);

    bool isEmpty() const { return main.fields.empty() && photo.fields.empty() && gps.fields.empty(); }
    /// A TIFF structure; empty if isEmpty().
    QByteArray toBytes() const;
    /// A camera that is set to Adobe RGB says so here, and embeds no profile.
    bool marksAdobeRgb() const;
};

/// The small JPEG file in an EXIF block; empty if there is none.
QByteArrayView exifThumbnail(QByteArrayView bytes);

/// The TIFF structure in `block`, which may start with "Exif" or with an offset.
QByteArrayView skipExifPrefix(QByteArrayView block);

} // namespace pixkiln
