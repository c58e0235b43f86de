#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "formats/codecs/cie.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>

#include <bit>

namespace pixkiln {
namespace {

/// Rescales channels of fewer than 8 bits to the full range. Qt 6.4 pads them with zero bits, which turns white into
/// gray. `masks` are the file's bit masks for red, green, blue and alpha.
void stretchShortChannels(Image &image, const std::array<quint32, 4> &masks)
{
    constexpr std::array places{2, 1, 0, 3};
    for (size_t channel = 0; channel < 4; ++channel) {
        const int bits = std::popcount(masks[channel]), most = (1 << std::min(bits, 8)) - 1;
        if (bits == 0 || bits >= 8 || (channel == 3 && image.isKnownOpaque()))
            continue;
        for (uchar *sample = image.row(0) + places[channel]; sample < image.row(image.height()); sample += 4)
            *sample = uchar(((*sample >> (8 - bits)) * 255 + most / 2) / most);
    }
}

} // namespace

Result<Decoded> decodeBmp(const DecodeRequest &request)
{
    // Qt does the decoding. But it does not notice truncated files and it ignores profiles, so the header is also read
    // here.
    const QByteArrayView bytes = request.bytes;
    const auto word = [&](qsizetype at) { return qFromLittleEndian<quint16>(bytes.data() + at); };
    const auto number = [&](qsizetype at) -> qint64 { return qFromLittleEndian<qint32>(bytes.data() + at); };
    constexpr qint64 fileHeader = 14, oldHeader = 12, usualHeader = 40, profileHeader = 124;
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

    const bool hasRuns = header >= usualHeader && (number(30) == 1 || number(30) == 2);
    const qint64 rowBytes = (qint64(decoded.size.width()) * word(isOld ? 24 : 28) + 31) / 32 * 4;
    decoded.truncated = number(10) + (hasRuns ? number(34) : rowBytes * decoded.size.height()) > bytes.size();
    if (decoded.truncated && !request.acceptTruncated)
        return fail(Error::Kind::Truncated, {});

    QByteArray content = QByteArray::fromRawData(bytes.data(), bytes.size());
    if (decoded.truncated && !hasRuns) // Qt would leave the missing rows uninitialized.
        content = content.leftJustified(std::min(number(10), bytes.size()) + rowBytes * decoded.size.height(), '\0');
    QBuffer buffer(&content);
    QImageReader reader(&buffer, "bmp");
    const QImage picture = reader.read();
    if (picture.isNull())
        return fail(decoded.truncated ? Error::Kind::Truncated : Error::Kind::Damaged, reader.errorString());
    PK_TRY(image, fromQImage(picture));
    if (header >= usualHeader && word(28) == 16) {
        constexpr qint64 bitFields = 3, masksOffset = 54;
        std::array<quint32, 4> masks{0x7c00, 0x3e0, 0x1f, 0};
        if (number(30) == bitFields && bytes.size() >= masksOffset + 16)
            qFromLittleEndian<quint32>(bytes.data() + masksOffset, header >= usualHeader + 16 ? 4 : 3, masks.data());
        stretchShortChannels(image, masks);
    }
    decoded.image = image;
    decoded.hasAlpha = picture.hasAlphaChannel();
    if (header >= usualHeader) {
        decoded.metadata.pixelsPerInchX = std::round(double(number(38)) * 0.0254);
        decoded.metadata.pixelsPerInchY = std::round(double(number(42)) * 0.0254);
    }
    if (constexpr qint64 calibratedHeader = 108; header >= calibratedHeader && number(70) == 0 && number(110) > 0) {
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
