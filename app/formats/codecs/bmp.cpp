#include "core/text.h"
#include "formats/codecs/codec.h"
#include "formats/qimagebridge.h"

#include <QBuffer>
#include <QImageReader>
#include <QtEndian>

#include <mutex>

namespace pixkiln {

Result<Decoded> decodeBmp(const DecodeRequest &request)
{
    // Qt decodes. It takes a file that ends early for a whole one, and ignores profiles, so the header is read here
    // too.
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
    if (request.sizeOnly)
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

    static std::once_flag once;
    std::call_once(once, QImageReader::setAllocationLimit, 0);
    QByteArray content = QByteArray::fromRawData(bytes.data(), bytes.size());
    if (decoded.truncated && !hasRuns) // Qt would leave the missing rows as it found them in memory.
        content = content.leftJustified(std::min(number(10), bytes.size()) + rowBytes * decoded.size.height(), '\0');
    QBuffer buffer(&content);
    QImageReader reader(&buffer, "bmp");
    const QImage picture = reader.read();
    if (picture.isNull())
        return fail(decoded.truncated ? Error::Kind::Truncated : Error::Kind::Damaged, reader.errorString());
    PK_TRY(image, fromQImage(picture));
    decoded.image = image;
    decoded.hasAlpha = picture.hasAlphaChannel();
    if (header >= usualHeader) {
        decoded.metadata.pixelsPerInchX = std::round(double(number(38)) * 0.0254);
        decoded.metadata.pixelsPerInchY = std::round(double(number(42)) * 0.0254);
    }
    if (header >= profileHeader && bytes.sliced(70).startsWith("DEBM")) {
        const qint64 start = fileHeader + number(126), size = number(130);
        if (start > 0 && size > 0 && start + size <= bytes.size())
            decoded.icc = bytes.sliced(start, size).toByteArray();
    }
    return decoded;
}

} // namespace pixkiln
