#pragma once

#include "color/iccprofile.h"
#include "core/image/pixels.h"
#include "formats/metadata.h"

#include <QStringList>

#include <csetjmp>
#include <stop_token>
#include <thread>

// What reader.cpp and writer.cpp ask of each format. A codec knows no file names: the message of its error is the cause
// alone, and may be empty for Kind::Truncated and Kind::Canceled.

namespace pixkiln {

struct DecodeRequest {
    QByteArrayView bytes;
    bool sizeOnly = false; ///< Only Decoded::size and what decides the orientation are wanted.
    bool acceptTruncated = false;
    bool refuseDoubtful = false;
    int enoughSide = 0; ///< If above 0, a reduced picture will do whose long side is at least this.
    std::stop_token stop;
};

/// A file's first picture, as it is stored.
struct Decoded {
    QSize size;
    Image image; ///< Gray is repeated in red, green and blue; CMYK fills the four samples in that order.
    ColorModel model = ColorModel::Rgb;
    bool hasAlpha = false;
    bool premultiplied = false;
    std::vector<uchar> cmykAlpha; ///< The samples that CMYK leaves no room for.
    QByteArray icc;
    int orientation = 0; ///< As in EXIF; 0 if the metadata decides.
    bool hasMorePictures = false;
    bool truncated = false;
    Metadata metadata;
    QStringList notices;
    std::jthread pager; ///< Brings in the pages of `image` ahead of the decoder.

    /// Checks the header's size against the limits, and sets `size`.
    Result<> setSize(qint64 width, qint64 height);
    /// Makes `image`, of `size` unless `reduced` is given.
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
/// Whether the first directory of such a file, or one below it, or their pixels, lie past its end.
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

/// Runs `calls` into a C library that reports errors by a long jump to `escape`, and says whether it came back the
/// ordinary way. The jump runs no destructors, so `calls` must own nothing while it is in the library.
template <typename Calls>
bool survives(std::jmp_buf &escape, const Calls &calls)
{
    if (setjmp(escape))
        return false;
    calls();
    return true;
}

} // namespace pixkiln
