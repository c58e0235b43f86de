#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/codecs/cursor.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QtEndian>

#include <png.h>

#include <cstring>

namespace pixkiln {
namespace {

/// The state that libpng's callbacks share.
struct Stream {
    QByteArrayView rest;
    bool truncated = false;
    bool badProfile = false, badText = false;
    QByteArray message;
    std::jmp_buf escape{};

    static Stream &of(png_structp png) { return *static_cast<Stream *>(png_get_error_ptr(png)); }
    static void onError(png_structp png, png_const_charp text)
    {
        of(png).message = text;
        std::longjmp(of(png).escape, 1);
    }
    static void onWarning(png_structp png, png_const_charp text)
    {
        of(png).badProfile |= !std::strncmp(text, "iCCP", 4);
        of(png).badText |=
            !std::strncmp(text, "tEXt", 4) || !std::strncmp(text, "zTXt", 4) || !std::strncmp(text, "iTXt", 4);
    }
    static void read(png_structp png, png_bytep data, size_t size)
    {
        Stream &self = of(png);
        self.truncated = size > size_t(self.rest.size());
        if (self.truncated)
            png_error(png, "");
        std::memcpy(data, self.rest.data(), size);
        self.rest = self.rest.sliced(qsizetype(size));
    }

    Error error() const { return {truncated ? Error::Kind::Truncated : Error::Kind::Damaged, message}; }
};

/// The content of the first chunk of `type`. Unlike libpng, this finds a chunk after the pixel data without decoding
/// the pixels.
QByteArrayView findChunk(QByteArrayView bytes, QByteArrayView type)
{
    for (qsizetype start = 8; start + 12 <= bytes.size();) {
        const qsizetype size = qFromBigEndian<quint32>(bytes.data() + start);
        if (bytes.sliced(start + 4).startsWith(type) && size <= bytes.size() - start - 8)
            return bytes.sliced(start + 8, size);
        start += size + 12;
    }
    return {};
}

/// Whether the file ends with a whole chunk, or within the empty one that marks the end.
bool lacksOnlyItsEnd(QByteArrayView bytes)
{
    Cursor chunks(bytes.sliced(8));
    while (!chunks.metEnd()) {
        if (QByteArrayView("\0\0\0\0IEND\xae\x42\x60\x82", 12).startsWith(chunks.rest()))
            return true;
        chunks.take(chunks.bigEndian(4) + 8);
    }
    return false;
}

/// Video keeps black at 16 and white at 235, of 255.
Result<> stretchVideoLevels(Decoded &decoded)
{
    const float step = decoded.image.depth() == Depth::Bits8 ? 1.f / 255 : 256.f / 65535;
    PK_TRY(stretched, mapRows(decoded.image, decoded.image.depth(), [&](std::span<Rgba> pixels) {
               for (Rgba &pixel : pixels) {
                   for (float &value : std::span(pixel).first<3>())
                       value = (value - 16 * step) / (219 * step);
               }
           }));
    decoded.image = stretched;
    return {};
}

/// By the standard, cICP comes before a profile, then sRGB, and last gAMA and cHRM.
Result<> readStatedColors(QByteArrayView bytes, Decoded &decoded)
{
    if (const QByteArrayView points = findChunk(bytes, "cICP"); points.size() == 4) {
        decoded.icc.clear();
        decoded.setCodePoints({uchar(points[0]), uchar(points[1])});
        return points[3] == 0 ? stretchVideoLevels(decoded) : Result<>();
    }
    if (!findChunk(bytes, "sRGB").isEmpty()) {
        decoded.space = ColorSpace();
        return {};
    }
    Cursor gamma(findChunk(bytes, "gAMA")), corners(findChunk(bytes, "cHRM"));
    if (gamma.rest().isEmpty() && corners.rest().isEmpty())
        return {};
    constexpr double unit = 100'000;
    Primaries primaries = primariesOf({});
    if (!corners.rest().isEmpty() && decoded.model != ColorModel::Gray) {
        for (QPointF *point : {&primaries.white, &primaries.red, &primaries.green, &primaries.blue})
            *point = {double(corners.bigEndian(4)) / unit, double(corners.bigEndian(4)) / unit};
    }
    decoded.space = gamma.rest().isEmpty() ? statedSpace(primaries, {})
                                           : spaceWithGamma(primaries, unit / std::max(double(gamma.bigEndian(4)), 1.));
    if (!decoded.space && decoded.icc.isEmpty())
        decoded.notices.append(Text::tr("its gamma or chromaticities make no sense, and were ignored"));
    return {};
}

/// The bytes of one of ImageMagick's text chunks: a line with a name, one with a size, then hexadecimal digits.
QByteArray rawProfile(const QByteArray &text)
{
    const QByteArray lines = text.trimmed();
    return QByteArray::fromHex(lines.mid(lines.indexOf('\n', lines.indexOf('\n') + 1) + 1));
}

void readTexts(png_structp png, png_infop info, Metadata &metadata)
{
    // What programs note about the file that they read or wrote, or copy from its EXIF, would be untrue of an export.
    static const QRegularExpression stale("^(Raw profile type |(date|exif|icc|png|jpeg|tiff):|Thumb::|signature$)");
    png_textp texts = nullptr;
    const int count = png_get_text(png, info, &texts, nullptr);
    for (const png_text &text : std::span(texts, size_t(count))) {
        const QByteArray key(text.key);
        if (key == "XML:com.adobe.xmp")
            metadata.xmp = text.text;
        else if (key == "Raw profile type xmp")
            metadata.xmp = rawProfile(text.text);
        else if ((key == "Raw profile type iptc" || key == "Raw profile type 8bim") && metadata.iptc.isEmpty())
            metadata.iptc = iptcRecords(rawProfile(text.text));
        else if ((key == "Raw profile type exif" || key == "Raw profile type APP1") && metadata.exif.isEmpty())
            metadata.exif = skipExifPrefix(rawProfile(text.text)).toByteArray();
        else if (const QString keyword = QString::fromLatin1(key); !keyword.contains(stale))
            metadata.texts.append({keyword, text.compression >= PNG_ITXT_COMPRESSION_NONE
                                                ? QByteArray(text.text)
                                                : QString::fromLatin1(text.text).toUtf8()});
    }
}

void readRows(png_structp png, png_infop info, Image &image)
{
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (image.depth() == Depth::Bits8)
        png_set_bgr(png);
    else
        png_set_swap(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    Q_ASSERT(png_get_rowbytes(png, info) == size_t(image.width()) * bytesPerPixel(image.depth()));

    for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < image.height(); ++y) {
            // As the "display" row, a partly read interlaced file has no gaps.
            png_read_row(png, nullptr, image.row(y));
        }
    }
}

} // namespace

Result<Decoded> decodePng(const DecodeRequest &request)
{
    Stream stream{request.bytes};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &stream, Stream::onError, Stream::onWarning);
    png_infop info = png_create_info_struct(png);
    const auto cleanUp = qScopeGuard([&] { png_destroy_read_struct(&png, &info, nullptr); });
    if (!info)
        return fail(Error::Kind::Limit, qt_error_string(ENOMEM));
    png_set_read_fn(png, &stream, Stream::read);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(png, limits::metadataBytes);
    png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);

    Decoded decoded;
    if (!callWithSetjmp(stream.escape, [&] { png_read_info(png, info); }))
        return fail(stream.error());
    PK_CHECK(decoded.setSize(png_get_image_width(png, info), png_get_image_height(png, info)));
    decoded.metadata.exif = skipExifPrefix(findChunk(request.bytes, "eXIf")).toByteArray();

    if (!request.headerOnly) {
        const int type = png_get_color_type(png, info);
        decoded.model = type & PNG_COLOR_MASK_COLOR ? ColorModel::Rgb : ColorModel::Gray;
        decoded.hasAlpha = type & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS);
        PK_CHECK(decoded.allocate(request, png_get_bit_depth(png, info) == 16 ? Depth::Bits16 : Depth::Bits8));
        if (!callWithSetjmp(stream.escape, [&] { readRows(png, info, decoded.image); })) {
            if (!stream.truncated || !request.acceptTruncated)
                return fail(stream.error());
            decoded.truncated = true;
        } else if (!callWithSetjmp(stream.escape, [&] { png_read_end(png, info); })
                   && !lacksOnlyItsEnd(request.bytes)) {
            decoded.noteLostTail();
        }
    }

    png_charp name = nullptr;
    png_bytep icc = nullptr;
    png_uint_32 iccSize = 0;
    int compression = 0;
    if (png_get_iCCP(png, info, &name, &compression, &icc, &iccSize))
        decoded.icc = copyBytes(icc, iccSize);
    else if (stream.badProfile)
        decoded.notices.append(Text::tr("its color profile is damaged, and was ignored"));
    if (!request.headerOnly)
        PK_CHECK(readStatedColors(request.bytes, decoded));
    readTexts(png, info, decoded.metadata);
    if (stream.badText)
        decoded.notices.append(Text::tr("one of its texts is damaged or too long, and was left out"));
    decoded.metadata.pixelsPerInchX = png_get_x_pixels_per_inch(png, info);
    decoded.metadata.pixelsPerInchY = png_get_y_pixels_per_inch(png, info);
    const QByteArrayView animation = findChunk(request.bytes, "acTL");
    decoded.hasMorePictures = animation.size() >= 4 && qFromBigEndian<quint32>(animation.data()) > 1;
    return decoded;
}

} // namespace pixkiln
