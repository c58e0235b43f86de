#include "formats/codecs/detect.h"

#include "core/base/text.h"

#include <QtEndian>

#include <string_view>

namespace pixkiln {
namespace {

using namespace std::string_view_literals;
using Signatures = std::initializer_list<std::string_view>;

bool hasAt(QByteArrayView bytes, qsizetype offset, Signatures signatures)
{
    return offset <= bytes.size() && std::ranges::any_of(signatures, [&](std::string_view signature) {
               return bytes.sliced(offset).startsWith(QByteArrayView(signature.data(), qsizetype(signature.size())));
           });
}

/// Whether the file is an ISO base media file whose "ftyp" box lists one of `brands`.
bool hasBrand(QByteArrayView bytes, Signatures brands)
{
    if (!hasAt(bytes, 4, {"ftyp"}))
        return false;
    const qsizetype end = std::min<qsizetype>(qFromBigEndian<quint32>(bytes.data()), 256);
    for (qsizetype offset = 8; offset < end; offset += 4) {
        if (hasAt(bytes, offset, brands))
            return true;
    }
    return false;
}

bool isBmp(QByteArrayView bytes)
{
    constexpr std::array<quint32, 7> headerSizes{12, 40, 52, 56, 64, 108, 124};
    return bytes.size() >= 18 && bytes.startsWith("BM")
           && std::ranges::count(headerSizes, qFromLittleEndian<quint32>(bytes.data() + 14)) > 0;
}

/// Names the kinds of file that people often try to open as a picture, such as PDF. Empty for any other file.
QString otherKind(QByteArrayView bytes)
{
    const QByteArray start = bytes.first(std::min<qsizetype>(bytes.size(), 512)).toByteArray().toLower();
    if (start.startsWith("%pdf"))
        return Text::tr("a PDF document");
    if (start.startsWith("8bps"))
        return Text::tr("a Photoshop document");
    if (start.startsWith("pk\3\4"))
        return Text::tr("a zip archive");
    if (start.contains("<html") || start.contains("<!doctype html"))
        return Text::tr("a web page");
    if (start.contains("<svg"))
        return Text::tr("an SVG drawing");
    if (hasAt(bytes, 4, {"ftyp"}))
        return Text::tr("a video");
    if (std::ranges::none_of(start, [](uchar byte) { return byte < '\t'; }))
        return Text::tr("text");
    return {};
}

} // namespace

Result<Decoder> detectFormat(QByteArrayView bytes)
{
    if (bytes.isEmpty())
        return fail(Error::Kind::Damaged, Text::tr("the file is empty"));

    const bool isTiff = hasAt(bytes, 0, {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv});
    if (hasAt(bytes, 0, {"\xff\xd8\xff"}))
        return Decoder{"JPEG", decodeJpeg};
    if (hasAt(bytes, 0, {"\x89PNG"}))
        return Decoder{"PNG", decodePng};
    if (hasAt(bytes, 0, {"IIRO", "IIRS", "MMOR", "IIU\0"sv, "IIII", "FUJIFILM", "\0MRM"sv, "FOVb"})
        || hasAt(bytes, 6, {"HEAPCCDR"}) || hasBrand(bytes, {"crx "}) || (isTiff && isRawTiff(bytes)))
        return Decoder{Text::tr("camera raw"), decodeRaw};
    if (isTiff)
        return Decoder{"TIFF", decodeTiff};
    if (hasAt(bytes, 0, {"RIFF"}) && hasAt(bytes, 8, {"WEBP"}))
        return Decoder{"WebP", decodeWebP};
    if (hasBrand(bytes, {"avif", "avis"}))
        return Decoder{"AVIF", decodeHeif};
    if (hasBrand(bytes, {"heic", "heix", "heim", "heis", "mif1"}))
        return Decoder{"HEIC", decodeHeif};
    if (hasAt(bytes, 0, {"\xff\x0a", "\0\0\0\x0cJXL "sv}))
        return Decoder{"JPEG XL", decodeJpegXl};
    if (hasAt(bytes, 0, {"GIF87a", "GIF89a"}))
        return Decoder{"GIF", decodeGif};
    if (isBmp(bytes))
        return Decoder{"BMP", decodeBmp};

    const QString kind = otherKind(bytes);
    const QString what =
        kind.isEmpty() ? Text::tr("not a picture in a known format") : Text::tr("this is %1, not a picture").arg(kind);
    return fail(Error::Kind::Unsupported,
                Text::tr("%1; Pixkiln reads JPEG, PNG, TIFF, WebP, AVIF, HEIC, JPEG XL, GIF, BMP and camera raw files")
                    .arg(what));
}

} // namespace pixkiln
