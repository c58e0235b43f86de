#pragma once

#include "color/standardspaces.h"
#include "formats/annotations.h"

#include <QList>

namespace pixkiln {

struct Geometry;

/// One of PNG's texts, or another format's comment.
struct TextEntry {
    QString keyword; ///< As in PNG: "Title", "Comment" and so on.
    QByteArray text; ///< UTF-8, unless it is a comment from a format that names no encoding.

    bool operator==(const TextEntry &) const = default;
};

/// Says by how many stops an HDR screen brightens each channel of each part of a picture.
struct GainMap {
    /// Both pictures have this added to their light before the ratio is taken, so that it is steady near black.
    static constexpr double offset = 1. / 64;

    QByteArray jpeg;            ///< Empty if there is no map.
    double least = 0, most = 0; ///< The stops that the levels 0 and 255 stand for.

    bool operator==(const GainMap &) const = default;
};

/// What an export needs to know about the source, besides its pixels and color space. Only the decoder interprets it;
/// other code passes it from readPicture() to writePicture(), through afterEdit().
struct Metadata {
    QByteArray exif; ///< A TIFF structure, starting at its byte order mark.
    QByteArray xmp;  ///< The XML packet.
    QByteArray iptc; ///< IIM records.
    QList<TextEntry> texts;
    double pixelsPerInchX = 0, pixelsPerInchY = 0; ///< 0 if unknown.

    // Where things are, for face regions and the like.
    QSize sourceSize;    ///< Upright.
    int orientation = 1; ///< As in EXIF: how the stored picture was turned upright.
    /// From the upright source to the picture as it is now, both in fractions of their sides. Nothing if no matrix can
    /// tell.
    std::optional<Matrix3> fromSource = Matrix3();

    // How the colors were stored.
    bool isGray = false;
    QByteArray grayProfile;
    /// Set if the picture is edited at a greater depth than the file had, so that converting it back loses nothing.
    std::optional<Depth> depth;
    bool isRaw = false;
    bool hasGainMap = false; ///< See ReadOptions::appliesGainMap.

    GainMap gainMap;         ///< For an export as JPEG: the map of the result, not that of the source.
    Annotations annotations; ///< For an export: those of the sidecars, which replace the source's own.

    bool operator==(const Metadata &) const = default;
};

/// The metadata of the result, when a recipe with this geometry is applied to the picture that `metadata` came with.
Metadata afterEdit(Metadata metadata, const Geometry &geometry);

/// How much metadata an export keeps.
enum class KeepMetadata { All, NoLocation, None };

} // namespace pixkiln
