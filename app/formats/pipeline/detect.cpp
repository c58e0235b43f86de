#include "formats/pipeline/detect.h"

#include "core/base/text.h"

#include <QRegularExpression>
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

/// A text that merely starts with "P3" has no number or keyword after it.
bool isNetpbm(QByteArrayView bytes)
{
    static const QRegularExpression start(
        R"(\AP([1-6Ff](\s++|#[^\r\n]*+)++(\d+([\s#]|\z)|\z)|7\s+(#|WIDTH|HEIGHT|DEPTH|MAXVAL|TUPLTYPE)))");
    return QString::fromLatin1(bytes.first(std::min<qsizetype>(bytes.size(), 4096))).contains(start);
}

bool isIco(QByteArrayView bytes)
{
    // The signature is common in other files, so a count and the first entry's planes must be plausible too.
    return bytes.size() >= 12 && hasAt(bytes, 0, {"\0\0\1\0"sv}) && bytes[4] != 0 && bytes[5] == 0
           && hasAt(bytes, 10, {"\0\0"sv, "\1\0"sv});
}

/// The name of a format of pictures that has no decoder here; empty for any other file.
QString unreadableFormat(QByteArrayView bytes)
{
    struct Known {
        const char *name;
        qsizetype offset;
        std::string_view signature;
    };
    constexpr std::array known{Known{"GIMP", 0, "gimp xcf"},  Known{"Krita", 38, "application/x-krita"},
                               Known{"Paint.NET", 0, "PDN3"}, Known{"DDS", 0, "DDS |"},
                               Known{"QOI", 0, "qoif"},       Known{"Apple icon", 0, "icns"},
                               Known{"JPEG XR", 0, "II\xbc"}, Known{"DICOM", 128, "DICM"},
                               Known{"FITS", 0, "SIMPLE  ="}, Known{"DPX", 0, "SDPX"},
                               Known{"XPM", 0, "/* XPM */"},  Known{"PCX", 0, "\x0a\x05\x01"},
                               Known{"SGI", 0, "\x01\xda"},   Known{"KTX", 0, "\xabKTX"}};
    for (const Known &each : known) {
        if (hasAt(bytes, each.offset, {each.signature}))
            return each.name;
    }
    return {};
}

/// Names the kinds of file that people often try to open as a picture, such as PDF. Empty for any other file.
QString otherKind(QByteArrayView bytes)
{
    const QByteArray start = bytes.first(std::min<qsizetype>(bytes.size(), 512)).toByteArray().toLower();
    if (start.startsWith("%pdf"))
        return Text::tr("a PDF document");
    if (start.startsWith("pk\3\4"))
        return Text::tr("a zip archive");
    if (start.contains("<html") || start.contains("<!doctype html"))
        return Text::tr("a web page");
    if (hasBrand(bytes, {"isom", "mp41", "mp42", "qt  ", "M4V "}) && !hasBrand(bytes, {"M4A "}))
        return Text::tr("a video");
    const auto isControl = [](uchar byte) { return byte < '\t' || (byte > '\r' && byte < ' '); };
    if (std::ranges::none_of(start, isControl)
        && QString::fromUtf8(start).count(QChar::ReplacementCharacter) <= start.size() / 8)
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
    if (hasAt(bytes, 0, {"\x76\x2f\x31\x01"}))
        return Decoder{"OpenEXR", decodeOpenExr};
    if (hasAt(bytes, 0, {"#?RADIANCE", "#?RGBE"}))
        return Decoder{"Radiance", decodeRadiance};
    if (hasAt(bytes, 0, {"\0\0\0\x0cjP  "sv, "\xff\x4f\xff\x51"}))
        return Decoder{"JPEG 2000", decodeJpeg2000};
    if (hasAt(bytes, 0, {"8BPS"}))
        return Decoder{"Photoshop", decodePsd};
    if (isOpenRaster(bytes))
        return Decoder{"OpenRaster", decodeOpenRaster};
    if (isNetpbm(bytes))
        return Decoder{"Netpbm", decodeNetpbm};
    if (isIco(bytes))
        return Decoder{"ICO", decodeIco};
    if (isSvg(bytes))
        return Decoder{"SVG", decodeSvg};
    if (const QString format = unreadableFormat(bytes); !format.isEmpty())
        return fail(Error::Kind::Unsupported,
                    Text::tr("this is a picture in the %1 format, which Pixkiln does not read; save it as PNG or TIFF")
                        .arg(format));
    if (isTga(bytes))
        return Decoder{"TGA", decodeTga};

    const QString kind = otherKind(bytes);
    const QString what =
        kind.isEmpty() ? Text::tr("not a picture in a known format") : Text::tr("this is %1, not a picture").arg(kind);
    return fail(
        Error::Kind::Unsupported,
        Text::tr("%1; Pixkiln reads JPEG, PNG, TIFF, WebP, AVIF, HEIC, JPEG XL, camera raw files and more").arg(what));
}

} // namespace pixkiln
