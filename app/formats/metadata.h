#pragma once

#include <QByteArray>

namespace pixkiln {

/// What a file says about its picture, beside the color profile. Only `formats` looks inside: others carry it from
/// readPicture() to writePicture().
struct Metadata {
    QByteArray exif;                               ///< A TIFF structure, from its byte order mark on.
    QByteArray xmp;                                ///< The XML packet.
    QByteArray iptc;                               ///< IIM records.
    double pixelsPerInchX = 0, pixelsPerInchY = 0; ///< 0 if unknown.

    bool operator==(const Metadata &) const = default;
};

/// How much of it an export keeps.
enum class KeepMetadata { All, NoLocation, None };

} // namespace pixkiln
