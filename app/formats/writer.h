#pragma once

#include "core/image/image.h"
#include "formats/metadata.h"

#include <QStringList>

#include <stop_token>

namespace pixkiln {

enum class FileFormat { Jpeg, Png, Tiff, WebP, Avif, JpegXl };

/// What a format can hold, for menus and checks.
struct FormatInfo {
    FileFormat format;
    QString name;         ///< Such as "JPEG XL".
    QStringList suffixes; ///< Without the dot; the usual one first.
    QList<Depth> depths;  ///< Rising.
    bool hasAlpha;
    int defaultQuality;  ///< 0 if the format is always lossless.
    bool losslessAtBest; ///< Whether quality 100 keeps every pixel.
    int longestSide;
};

/// In the order of FileFormat.
const QList<FormatInfo> &writableFormats();
const FormatInfo &formatInfo(FileFormat format);
/// The format that `suffix` stands for, in any case. The error lists those there are.
Result<FileFormat> formatForSuffix(const QString &suffix);

struct ExportOptions {
    FileFormat format = FileFormat::Jpeg;
    int quality = 0; ///< 1 to 100; 0 for the format's default.
    /// One of the format's depths. Without it, the picture's own, or the deepest that the format has below that.
    std::optional<Depth> depth;
    int longestSide = 0; ///< Shrink to fit a square of this side, never enlarging; 0 keeps the size.
    bool convertToSrgb = false;
    KeepMetadata metadata = KeepMetadata::All;
    Color background{1, 1, 1, 1}; ///< In sRGB: what transparency is flattened on where the format has no alpha.
};

/// Refuses a depth or a quality that the format does not have.
Result<> checkExportOptions(const ExportOptions &options);

struct RenderTarget {
    Depth depth;
    ColorSpace space;
};

/// What to render `source` into for this export. That is the file's own depth and color space, so that the pixels are
/// rounded once. If they are still to be shrunk, it is the source's space, at a depth that loses nothing.
RenderTarget renderTarget(const Image &source, const ExportOptions &options);

/// The size at which a picture of `size` is written.
QSize exportedSize(QSize size, const ExportOptions &options);

/// Writes the file whole or not at all, and returns notices, such as that transparency was flattened. An existing file
/// is replaced: the caller guards the source with isSameFile(). A stop request ends it with Kind::Canceled.
Result<QStringList> writePicture(const QString &path, const Image &image, const Metadata &metadata,
                                 const ExportOptions &options, const std::stop_token &stop = {});

/// The bytes that writePicture() would write.
Result<QByteArray> encodePicture(const Image &image, const Metadata &metadata, const ExportOptions &options,
                                 const std::stop_token &stop = {});

} // namespace pixkiln
