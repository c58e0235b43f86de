#pragma once

#include "color/iccprofile.h"
#include "core/image/pixels.h"
#include "formats/metadata.h"

#include <QStringList>

#include <csetjmp>
#include <stop_token>
#include <thread>

// The interface between reader.cpp and writer.cpp and the codecs. A codec does not know the file's name, so its error
// messages give only the cause. They may be empty for Kind::Truncated and Kind::Canceled.

namespace pixkiln {

struct DecodeRequest {
    QByteArrayView bytes;
    bool sizeOnly = false; ///< Only Decoded::size and the orientation metadata are needed.
    bool acceptTruncated = false;
    bool refuseDoubtful = false;
    int enoughSide = 0; ///< If above 0, the decoder may return a reduced picture whose long side is at least this.
    std::stop_token stop;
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
    int orientation = 0; ///< As in EXIF; 0 if the metadata decides.
    bool hasMorePictures = false;
    bool truncated = false;
    Metadata metadata;
    QStringList notices;
    std::jthread pager; ///< A thread that pre-faults the pages of `image` ahead of the decoder.

    /// Checks the header's size against the limits, and sets `size`.
    Result<> setSize(qint64 width, qint64 height);
    /// Allocates `image` at `size`, or at `reduced` if that is given.
    Result<> allocate(const DecodeRequest &request, Depth depth, QSize reduced = {});
};

Result<Decoded> decodeBmp(const DecodeRequest &request);
Result<Decoded> decodeGif(const DecodeRequest &request);
Result<Decoded> decodeHeif(const DecodeRequest &request);
Result<Decoded> decodeJpeg(const DecodeRequest &request);
Result<Decoded> decodeJpegXl(const DecodeRequest &request);
Result<Decoded> decodePng(const DecodeRequest &request);
Result<Decoded> decodeRaw(const DecodeRequest &request);
Result<Decoded> decodeTiff(const DecodeRequest &request);
Result<Decoded> decodeWebP(const DecodeRequest &request);

/// Whether a file that starts like TIFF holds a camera's sensor data.
bool isRawTiff(QByteArrayView bytes);
/// Whether a TIFF-like file is truncated: its first directory, a subdirectory, or their pixel data lie past the end.
bool tiffEndsEarly(QByteArrayView bytes);

struct EncodeRequest {
    Image image;    ///< At one of the format's depths. Its alpha is written unless it is known to be opaque.
    QByteArray icc; ///< Empty for an untagged picture.
    Metadata metadata;
    int quality = 100;
    std::stop_token stop;

    int channels() const { return image.isKnownOpaque() ? 3 : 4; }
    bool isLossless() const { return quality == 100; }
};

struct Encoded {
    QByteArray bytes;
    QStringList notices;
};

Result<Encoded> encodeAvif(const EncodeRequest &request);
Result<Encoded> encodeJpeg(const EncodeRequest &request);
Result<Encoded> encodeJpegXl(const EncodeRequest &request);
Result<Encoded> encodePng(const EncodeRequest &request);
Result<Encoded> encodeTiff(const EncodeRequest &request);
Result<Encoded> encodeWebP(const EncodeRequest &request);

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
