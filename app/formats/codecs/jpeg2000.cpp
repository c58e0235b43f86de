#include "core/base/text.h"
#include "formats/codecs/boxes.h"
#include "formats/codecs/cursor.h"
#include "formats/codecs/vips.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"

// libvips decodes the code stream. It does not report what the boxes around it say, so those are read here.

namespace pixkiln {
namespace {

/// The depth of the first channel, from the size marker that follows the start of a code stream.
int bitsOf(QByteArrayView stream)
{
    Cursor fields(stream);
    fields.take(42);
    return (fields.byte() & 0x7f) + 1;
}

struct Colors {
    QByteArrayView icc;
    bool isCmyk = false;
};

Result<Colors> colorsOf(const QList<Box> &header)
{
    if (!boxOfType(header, "pclr").whole.isEmpty())
        return fail(Error::Kind::Unsupported, Text::tr("its colors come from a palette"));
    Cursor fields(boxOfType(header, "colr").content);
    const int method = fields.byte();
    fields.take(2);
    if (constexpr int restrictedProfile = 2, anyProfile = 3; method == restrictedProfile || method == anyProfile) {
        const QByteArrayView icc = fields.rest();
        fields.take(16);
        return Colors{icc, fields.rest().startsWith("CMYK")};
    }
    enum Space : quint64 { Unstated, Cmyk = 12, Srgb = 16, Gray, Sycc };
    const quint64 space = method == 1 ? fields.bigEndian(4) : Unstated;
    if (space != Unstated && space != Cmyk && space != Srgb && space != Gray && space != Sycc)
        return fail(Error::Kind::Unsupported, Text::tr("its color space, number %1, is unknown").arg(space));
    return Colors{.isCmyk = space == Cmyk};
}

void readMetadata(const QList<Box> &boxes, Metadata &metadata)
{
    static const QByteArray exif = "JpgTiffExif->JP2", xmp = QByteArray::fromHex("be7acfcb97a942e89c71999491e3afac"),
                            iptc = QByteArray::fromHex("33c7a4d2b81d4723a0baf1a3e097ad38");
    for (const Box &box : boxes) {
        Cursor content(box.content);
        const QByteArray id = box.is("uuid") ? content.take(16).toByteArray() : QByteArray();
        if (id == exif)
            metadata.exif = skipExifPrefix(content.rest()).toByteArray();
        else if (id == xmp)
            metadata.xmp = content.rest().toByteArray();
        else if (id == iptc)
            metadata.iptc = iptcRecords(content.rest());
    }
}

} // namespace

Result<Decoded> decodeJpeg2000(const DecodeRequest &request)
{
    const bool isBareStream = request.bytes.startsWith("\xff\x4f");
    const QList<Box> boxes = isBareStream ? QList<Box>() : boxesIn(request.bytes);
    PK_TRY(colors, colorsOf(boxesIn(boxOfType(boxes, "jp2h").content)));
    const int bits = bitsOf(isBareStream ? request.bytes : boxOfType(boxes, "jp2c").content);
    Result<Decoded> decoded =
        decodeWithVips({.loader = "jp2kload_buffer", .bits = bits, .isCmyk = colors.isCmyk}, request);
    if (!decoded) {
        // Coded data never holds the marker that ends it, and only metadata can follow that.
        const bool truncated = request.bytes.lastIndexOf("\xff\xd9") < request.bytes.lastIndexOf("\xff\x93");
        return fail(truncated ? Error{Error::Kind::Truncated} : decoded.error());
    }
    decoded->icc = colors.icc.toByteArray();
    readMetadata(boxes, decoded->metadata);
    return decoded;
}

} // namespace pixkiln
