#pragma once

#include "core/image/pixels.h"
#include "formats/metadata.h"

#include <QStringList>

#include <csetjmp>
#include <thread>

// The interface between formats/pipeline and the codecs. A codec does not know the file's name, so its error
// messages give only the cause. They may be empty for Kind::Truncated.

namespace pixkiln {

struct TiffDirectory;

struct DecodeRequest {
    QByteArrayView bytes;
    bool headerOnly = false; ///< Only Decoded::size, the orientation, the EXIF and the XMP are needed.
    /// With `headerOnly`: the preview that the file holds, if any, is wanted as Decoded::image.
    bool wantsPreview = false;
    bool acceptTruncated = false;
    bool refuseDoubtful = false;
    int enoughSide = 0; ///< If above 0, the decoder may return a reduced picture whose long side is at least this.
    // As in ReadOptions.
    int drawingSide = 0;
    bool keepsSensorData = false;
};

/// A file's first picture, as it is stored.
struct Decoded {
    QSize size;
    Image image; ///< Gray is repeated in red, green and blue; CMYK fills the four samples in that order.
    ColorModel model = ColorModel::Rgb;
    bool hasAlpha = false;
    bool premultiplied = false;
    std::vector<uchar> cmykAlpha; ///< The alpha of a CMYK picture, which does not fit in `image`.
    QByteArray icc;
    std::optional<ColorSpace> space; ///< What the file states in another way. A profile comes first.
    CodePoints hdr;                  ///< If isHdr(), the samples have that curve, and `space` has only their primaries.
    Capture capture;
    QList<QByteArrayView> companions; ///< The further pictures of a JPEG file, such as a gain map.
    int orientation = 0;              ///< As in EXIF; 0 if the metadata decides.
    bool hasMorePictures = false;
    bool truncated = false;
    bool isDrawing = false;
    Metadata metadata;
    QStringList notices;
    std::jthread pager; ///< A thread that pre-faults the pages of `image` ahead of the decoder.

    /// Checks the header's size against the limits, and sets `size`.
    Result<> setSize(qint64 width, qint64 height);
    /// Allocates `image` at `size`, or at `reduced` if that is given. Set `model` and `hasAlpha` first.
    Result<> allocate(const DecodeRequest &request, Depth depth, QSize reduced = {});

    /// How many samples of a pixel putRow() takes: those of `model`, then alpha if there is one.
    int channels() const;
    /// Fills row `y` from samples of the image's depth.
    void putRow(const void *samples, int y);
    /// The same from samples in which white is 1.
    void putScaledRow(std::span<const float> samples, int y);

    /// Takes the color space from code points, and remembers an HDR curve.
    void setCodePoints(const CodePoints &points);
    /// For a file that is cut off after its last pixel.
    void noteLostTail();
    /// For a file that has more channels than channels().
    void noteExtraChannels();
    void addComment(QByteArrayView text);
};

Result<Decoded> decodeBmp(const DecodeRequest &request);
Result<Decoded> decodeGif(const DecodeRequest &request);
Result<Decoded> decodeHeif(const DecodeRequest &request);
Result<Decoded> decodeIco(const DecodeRequest &request);
Result<Decoded> decodeJpeg(const DecodeRequest &request);
Result<Decoded> decodeJpeg2000(const DecodeRequest &request);
Result<Decoded> decodeJpegXl(const DecodeRequest &request);
Result<Decoded> decodeNetpbm(const DecodeRequest &request);
Result<Decoded> decodeOpenExr(const DecodeRequest &request);
Result<Decoded> decodeOpenRaster(const DecodeRequest &request);
Result<Decoded> decodePng(const DecodeRequest &request);
Result<Decoded> decodePsd(const DecodeRequest &request);
Result<Decoded> decodeRadiance(const DecodeRequest &request);
Result<Decoded> decodeRaw(const DecodeRequest &request);
Result<Decoded> decodeSvg(const DecodeRequest &request);
Result<Decoded> decodeTga(const DecodeRequest &request);
Result<Decoded> decodeTiff(const DecodeRequest &request);
Result<Decoded> decodeWebP(const DecodeRequest &request);

// These formats have no signature of their own.
bool isOpenRaster(QByteArrayView bytes);
bool isSvg(QByteArrayView bytes);
bool isTga(QByteArrayView bytes);
/// Whether a file that starts like TIFF holds a camera's sensor data.
bool isRawTiff(QByteArrayView bytes);
/// Whether a TIFF-like file is truncated: its first directory, a subdirectory, or their pixel data lie past the end.
bool tiffEndsEarly(QByteArrayView bytes);
/// Whether the strips or tiles of a TIFF directory reach past the end of the file.
bool pixelsLiePastEnd(const TiffDirectory &fields, quint64 fileBytes);

struct EncodeRequest {
    Image image;    ///< At one of the format's depths. Its alpha is written unless it is known to be opaque.
    QByteArray icc; ///< Empty for an untagged picture.
    Metadata metadata;
    int quality = 100;
    bool isGray = false; ///< One channel is written, and `icc` is a gray profile.
    CodePoints hdr;      ///< If isHdr(), the file states these in place of a profile.

    bool hasAlpha() const { return !image.isKnownOpaque(); }
    int channels() const { return (isGray ? 1 : 3) + hasAlpha(); }
    bool isLossless() const { return quality == 100; }
};

struct Encoded {
    QByteArray bytes;
    QStringList notices;
};

Result<Encoded> encodeAvif(const EncodeRequest &request);
Result<Encoded> encodeJpeg(const EncodeRequest &request);
Result<Encoded> encodeJpegXl(const EncodeRequest &request);
Result<Encoded> encodeOpenExr(const EncodeRequest &request);
Result<Encoded> encodePng(const EncodeRequest &request);
Result<Encoded> encodeTiff(const EncodeRequest &request);
Result<Encoded> encodeWebP(const EncodeRequest &request);

/// Whether no pixel's red or blue differs from its green by more than `tolerance`.
bool isNeutral(const Image &image, float tolerance);

inline QByteArray copyBytes(const void *data, size_t size)
{
    return {static_cast<const char *>(data), qsizetype(size)};
}

inline const uchar *unsignedData(QByteArrayView bytes)
{
    return reinterpret_cast<const uchar *>(bytes.data());
}

/// Runs `calls`, which call a C library that reports errors by a longjmp to `escape`. Returns false if that jump
/// happened. The jump skips destructors, so `calls` must not own any resource while it is inside the library.
template <typename Calls>
bool callWithSetjmp(std::jmp_buf &escape, const Calls &calls)
{
    if (setjmp(escape))
        return false;
    calls();
    return true;
}

} // namespace pixkiln
