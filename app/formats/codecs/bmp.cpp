#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "formats/codecs/cie.h"
#include "formats/codecs/cursor.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>

#include <bit>

namespace pixkiln {
namespace {

constexpr qint64 fileHeader = 14, oldHeader = 12, usualHeader = 40, calibratedHeader = 108, profileHeader = 124;
enum Compression { Plain, Runs8, Runs4, BitFields, AlphaBitFields = 6 };

struct Layout {
    qint64 header, bits, compression;
    qint64 start, rowBytes; ///< Of the pixels.
    bool isTopDown;

    bool hasRuns() const { return compression == Runs8 || compression == Runs4; }
    bool statesMasks() const { return compression == BitFields || compression == AlphaBitFields; }
};

/// The bits of a pixel that hold red, green, blue and alpha.
std::array<quint32, 4> masksOf(QByteArrayView bytes, const Layout &layout)
{
    Cursor fields(bytes);
    fields.take(fileHeader + usualHeader);
    std::array<quint32, 4> masks{};
    for (quint32 &mask : masks)
        mask = quint32(fields.littleEndian(4));
    if (layout.header < usualHeader + 16 && layout.compression != AlphaBitFields)
        masks[3] = 0;
    if (layout.statesMasks())
        return masks;
    if (layout.bits == 16)
        return {0x7c00, 0x3e0, 0x1f, 0};
    // A header may name an alpha channel that the writer has left at zero.
    const QByteArrayView pixels = bytes.sliced(std::min<qint64>(layout.start, bytes.size()));
    bool hasAlpha = false;
    for (qsizetype at = 3; at < pixels.size() && masks[3] == 0xff000000 && !hasAlpha; at += 4)
        hasAlpha = pixels[at] != 0;
    return {0xff0000, 0xff00, 0xff, hasAlpha ? masks[3] : 0};
}

/// Reads pixels of 16 or 32 bits. Qt scales those wrongly unless each channel has 8 bits.
Result<> readMaskedPixels(const DecodeRequest &request, const Layout &layout, Decoded &decoded)
{
    const std::array<quint32, 4> masks = masksOf(request.bytes, layout);
    decoded.hasAlpha = masks[3] != 0;
    const bool isDeep = std::ranges::any_of(masks, [](quint32 mask) { return std::popcount(mask) > 8; });
    PK_CHECK(decoded.allocate(request, isDeep ? Depth::Bits16 : Depth::Bits8));
    const int height = decoded.size.height(), channels = decoded.channels();
    std::vector<float> samples(size_t(decoded.size.width()) * channels);
    Cursor rows(request.bytes);
    rows.take(layout.start);
    for (int y = 0; y < height; ++y) {
        Cursor row(rows.take(layout.rowBytes));
        for (auto sample = samples.begin(); sample != samples.end();) {
            const quint64 pixel = row.littleEndian(int(layout.bits / 8));
            for (const quint32 mask : std::span(masks).first(channels))
                *sample++ = float(pixel & mask) / float(std::max(mask, 1u));
        }
        decoded.putScaledRow(samples, layout.isTopDown ? y : height - 1 - y);
    }
    return {};
}

Result<> readWithQt(QByteArrayView bytes, const Layout &layout, Decoded &decoded)
{
    QByteArray content = QByteArray::fromRawData(bytes.data(), bytes.size());
    if (decoded.truncated && !layout.hasRuns()) // Qt would leave the missing rows uninitialized.
        content = content.leftJustified(
            std::min<qint64>(layout.start, bytes.size()) + layout.rowBytes * decoded.size.height(), '\0');
    // Qt refuses Adobe's headers, which are the usual one followed by three or four masks.
    if (const qint64 extra = layout.header - usualHeader; extra == 12 || extra == 16) {
        content.remove(fileHeader + usualHeader, extra);
        qToLittleEndian(quint32(layout.start - extra), content.data() + 10);
        qToLittleEndian(quint32(usualHeader), content.data() + fileHeader);
    }
    QBuffer buffer(&content);
    QImageReader reader(&buffer, "bmp");
    const QImage picture = reader.read();
    if (picture.isNull())
        return fail(decoded.truncated ? Error::Kind::Truncated : Error::Kind::Damaged, reader.errorString());
    PK_TRY(image, fromQImage(picture));
    decoded.image = image;
    decoded.hasAlpha = picture.hasAlphaChannel();
    return {};
}

} // namespace

Result<Decoded> decodeBmp(const DecodeRequest &request)
{
    // Qt does not notice truncated files and it ignores profiles, so the header is read here.
    const QByteArrayView bytes = request.bytes;
    const auto word = [&](qsizetype at) { return qFromLittleEndian<quint16>(bytes.data() + at); };
    const auto number = [&](qsizetype at) -> qint64 { return qFromLittleEndian<qint32>(bytes.data() + at); };
    const qint64 header = number(fileHeader);
    if (bytes.size() < fileHeader + header)
        return fail(Error::Kind::Truncated, {});

    const bool isOld = header == oldHeader;
    Decoded decoded;
    PK_CHECK(decoded.setSize(isOld ? word(18) : number(18), isOld ? word(20) : std::abs(number(22))));
    if (request.headerOnly)
        return decoded;
    constexpr qint64 mostPixels = 16384 * 16384;
    if (qint64(decoded.size.width()) * decoded.size.height() > mostPixels)
        return fail(Error::Kind::Limit,
                    Text::tr("a BMP file may have at most %1 megapixels").arg(mostPixels / 1'000'000));

    const qint64 bits = word(isOld ? 24 : 28);
    const Layout layout{.header = header,
                        .bits = bits,
                        .compression = isOld ? qint64(Plain) : number(30),
                        .start = quint32(number(10)),
                        .rowBytes = (decoded.size.width() * bits + 31) / 32 * 4,
                        .isTopDown = !isOld && number(22) < 0};
    decoded.truncated =
        layout.start + (layout.hasRuns() ? number(34) : layout.rowBytes * decoded.size.height()) > bytes.size();
    if (decoded.truncated && !request.acceptTruncated)
        return fail(Error::Kind::Truncated, {});

    const bool isMasked = (bits == 16 || bits == 32) && (layout.compression == Plain || layout.statesMasks());
    PK_CHECK(isMasked ? readMaskedPixels(request, layout, decoded) : readWithQt(bytes, layout, decoded));
    if (header >= usualHeader) {
        decoded.metadata.pixelsPerInchX = std::round(double(number(38)) * 0.0254);
        decoded.metadata.pixelsPerInchY = std::round(double(number(42)) * 0.0254);
    }
    if (header >= calibratedHeader && number(70) == 0 && number(110) > 0) {
        // The primaries are in XYZ, with 30 bits after the point, and the gamma has 16.
        const auto chromaticity = [&](qsizetype at) {
            return QPointF(double(number(at)), double(number(at + 4)))
                   / double(std::max<qint64>(number(at) + number(at + 4) + number(at + 8), 1));
        };
        decoded.space = spaceWithGamma({chromaticity(74), chromaticity(86), chromaticity(98), whiteD65},
                                       double(number(110)) / 65536);
    }
    if (header >= profileHeader && bytes.sliced(70).startsWith("DEBM")) {
        const qint64 start = fileHeader + number(126), size = number(130);
        if (start > 0 && size > 0 && start + size <= bytes.size())
            decoded.icc = bytes.sliced(start, size).toByteArray();
    }
    return decoded;
}

} // namespace pixkiln
