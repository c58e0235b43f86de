#pragma once

#include "formats/metadata.h"

#include <QStringList>

namespace pixkiln {

enum class FileFormat { Jpeg, Png, Tiff, WebP, Avif, JpegXl, OpenExr };

/// What a format can hold, for menus and checks.
struct FormatInfo {
    FileFormat format;
    QString name;         ///< Such as "JPEG XL".
    QStringList suffixes; ///< Without the dot; the usual one first.
    QList<Depth> depths;  ///< In ascending order.
    bool hasAlpha;
    int defaultQuality;  ///< 0 if the format is always lossless.
    bool losslessAtBest; ///< Whether quality 100 is lossless.
    int longestSide;
    bool hasHdr = false;
};

/// In the order of FileFormat.
const QList<FormatInfo> &writableFormats();
const FormatInfo &formatInfo(FileFormat format);
/// The format for `suffix`, ignoring case. The error lists the supported ones.
Result<FileFormat> formatForSuffix(const QString &suffix);

/// A text or a picture that is laid over each export, at a size that follows the export's.
struct Watermark {
    enum class Place { BottomRight, BottomLeft, TopRight, TopLeft, Center };

    QString text;
    QString picture; ///< A path. If it is set, `text` does not count.
    Place place = Place::BottomRight;

    bool operator==(const Watermark &) const = default;
};

/// "bottom-right" and so on, in the order of Watermark::Place.
const QStringList &watermarkPlaceNames();

struct ExportOptions {
    FileFormat format = FileFormat::Jpeg;
    int quality = 0; ///< 1 to 100; 0 for the format's default.
    /// One of the format's depths. The default is the picture's depth, or else the format's nearest to that.
    std::optional<Depth> depth;
    int longestSide = 0; ///< Shrink to fit a square of this side, never enlarging; 0 keeps the size.
    bool convertToSrgb = false;
    KeepMetadata metadata = KeepMetadata::All;
    Color background{1, 1, 1, 1}; ///< The sRGB color behind transparent pixels, for formats without alpha.
    bool wideGamut = false; ///< A raw or HDR picture keeps the space that it is edited in, instead of becoming sRGB.
    bool hdr = false;       ///< Keep the light above white: in a gain map for JPEG, and otherwise with the PQ curve.
    double sharpening = 0;  ///< From 0 to 2: how much a picture is sharpened if `longestSide` has shrunk it.
    Watermark watermark;

    bool writesPq() const { return hdr && format != FileFormat::Jpeg; }
};

/// Refuses a depth, a quality or HDR that the format does not have.
Result<> checkExportOptions(const ExportOptions &options);

/// The depth at which a picture of depth `source` is written.
Depth writtenDepth(Depth source, const ExportOptions &options);
/// The color space in which `image` is written at `depth`, with the profile that the file needs, if any.
ColorSpace writtenSpace(const Image &image, Depth depth, const ExportOptions &options);

struct RenderTarget {
    Depth depth;
    ColorSpace space;
    double headroom = 1;
};

/// The depth and color space in which to render `source` for this export. Normally these are the file's own, so that
/// the pixels are rounded only once. If the export is resized afterward, they are the source's space and a depth that
/// preserves precision.
RenderTarget renderTarget(const Image &source, const ExportOptions &options);

/// The size at which a picture of `size` is written.
QSize exportedSize(QSize size, const ExportOptions &options);

} // namespace pixkiln
