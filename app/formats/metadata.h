#pragma once

#include <QByteArray>

namespace pixkiln {

/// A file's metadata, other than the color profile. Only the code in app/formats interprets it; other code just passes
/// it from readPicture() to writePicture().
struct Metadata {
    QByteArray exif;                               ///< A TIFF structure, starting at its byte order mark.
    QByteArray xmp;                                ///< The XML packet.
    QByteArray iptc;                               ///< IIM records.
    double pixelsPerInchX = 0, pixelsPerInchY = 0; ///< 0 if unknown.

    bool operator==(const Metadata &) const = default;
};

/// How much metadata an export keeps.
enum class KeepMetadata { All, NoLocation, None };

} // namespace pixkiln
