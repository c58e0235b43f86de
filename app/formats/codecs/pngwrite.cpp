#include "formats/codecs/codec.h"
#include "formats/codecs/deflate.h"
#include "formats/meta/iptc.h"

#include <QtEndian>

#include <zlib.h>

// libpng compresses on one core. Here bands of rows are compressed on all of them, and joined into one zlib stream.

namespace pixkiln {
namespace {

QByteArray bigEndian(quint64 value)
{
    const quint32 swapped = qToBigEndian(quint32(value));
    return copyBytes(&swapped, sizeof swapped);
}

void addChunk(QByteArray &file, QByteArrayView type, QByteArrayView content)
{
    file.append(bigEndian(content.size()));
    const qsizetype start = file.size();
    file.append(type).append(content);
    file.append(bigEndian(crc32_z(0, unsignedData(file) + start, file.size() - start)));
}

/// A name, a zero, the compression method and a zlib stream.
QByteArray namedAndCompressed(const QByteArray &name, const QByteArray &content)
{
    return name + '\0' + '\0' + qCompress(content).sliced(4);
}

/// Old programs know only tEXt, which holds Latin-1.
void addText(QByteArray &file, const TextEntry &entry)
{
    const QString text = QString::fromUtf8(entry.text).remove(QChar::Null);
    const QByteArray keyword = entry.keyword.toLatin1();
    if (QString::fromLatin1(text.toLatin1()) == text)
        addChunk(file, "tEXt", keyword + '\0' + text.toLatin1());
    else // Uncompressed, with no language tag.
        addChunk(file, "iTXt", keyword + QByteArray(5, '\0') + text.toUtf8());
}

void addMetadata(QByteArray &file, const EncodeRequest &request)
{
    const Metadata &metadata = request.metadata;
    if (!request.icc.isEmpty())
        addChunk(file, "iCCP", namedAndCompressed("ICC profile", request.icc));
    if (metadata.pixelsPerInchX > 0 && metadata.pixelsPerInchY > 0) {
        const auto perMeter = [](double perInch) { return bigEndian(std::lround(std::min(perInch / 0.0254, 1e9))); };
        addChunk(file, "pHYs", perMeter(metadata.pixelsPerInchX) + perMeter(metadata.pixelsPerInchY) + '\1');
    }
    for (const TextEntry &entry : metadata.texts)
        addText(file, entry);
    if (!metadata.exif.isEmpty())
        addChunk(file, "eXIf", metadata.exif);
    if (!metadata.xmp.isEmpty()) // Uncompressed, with no language tag.
        addChunk(file, "iTXt", "XML:com.adobe.xmp" + QByteArray(5, '\0') + metadata.xmp);
    if (!metadata.iptc.isEmpty()) { // Where ImageMagick and ExifTool look for it.
        const QByteArray resources = photoshopResources(metadata.iptc);
        const QByteArray size = QByteArray::number(resources.size()).rightJustified(8);
        addChunk(file, "zTXt",
                 namedAndCompressed("Raw profile type iptc", "\niptc\n" + size + '\n' + resources.toHex() + '\n'));
    }
}

/// PNG's Paeth filter. It subtracts from each byte whichever of its left, upper and upper left neighbors is nearest to
/// left + upper - upper left. Both rows must be preceded by a pixel of zeros.
void subtractPaeth(const uchar *row, const uchar *above, int pixelBytes, qsizetype count, uchar *__restrict out)
{
    for (qsizetype index = 0; index < count; ++index) {
        const qint16 left = row[index - pixelBytes], up = above[index], corner = above[index - pixelBytes];
        const auto distance = [](int value) { return std::max(qint16(value), qint16(-value)); };
        const qint16 toLeft = distance(up - corner), toUp = distance(left - corner),
                     toCorner = distance(left + up - 2 * corner);
        const qint16 other = toUp <= toCorner ? up : corner;
        out[index] = uchar(row[index] - (toLeft <= std::min(toUp, toCorner) ? left : other));
    }
}

struct Band {
    QByteArray packed;
    uLong checksum = 0;
    qsizetype size = 0;
};

Result<Band> compressBand(const EncodeRequest &request, int top, int bottom)
{
    const Image &image = request.image;
    const int pixelBytes = request.channels() * bytesPerSample(image.depth());
    const qsizetype rowBytes = qsizetype(image.width()) * pixelBytes;
    std::vector<uchar> row(pixelBytes + rowBytes), above(row.size());
    const auto load = [&](int y) {
        std::swap(row, above);
        uchar *samples = row.data() + pixelBytes;
        packRow(image, y, request.channels(), samples);
        if (image.depth() == Depth::Bits16)
            qToBigEndian<quint16>(samples, rowBytes / 2, samples);
    };
    if (top > 0)
        load(top - 1);

    constexpr uchar paethFilter = 4;
    QByteArray filtered((bottom - top) * (1 + rowBytes), Qt::Uninitialized);
    auto *out = reinterpret_cast<uchar *>(filtered.data());
    for (int y = top; y < bottom; ++y, out += 1 + rowBytes) {
        load(y);
        out[0] = paethFilter;
        subtractPaeth(row.data() + pixelBytes, above.data() + pixelBytes, pixelBytes, rowBytes, out + 1);
    }
    PK_TRY(packed,
           deflateRows(filtered, 1 + rowBytes, bottom == image.height() ? DeflateForm::LastPart : DeflateForm::Part));
    return Band{packed, adler32_z(1, unsignedData(filtered), filtered.size()), filtered.size()};
}

} // namespace

Result<Encoded> encodePng(const EncodeRequest &request)
{
    const Image &image = request.image;
    const int bandRows = rowsPerDeflate(qsizetype(image.width()) * bytesPerPixel(image.depth()));
    std::vector<Result<Band>> bands((image.height() + bandRows - 1) / bandRows);
    forEachBand(image.height(), bandRows,
                [&](int top, int bottom) { bands[top / bandRows] = compressBand(request, top, bottom); });

    constexpr qsizetype chunkFrame = 12;
    uLong checksum = 1;
    qsizetype pixelBytes = 0;
    for (const Result<Band> &band : bands) {
        PK_CHECK(band);
        checksum = adler32_combine(checksum, band->checksum, band->size);
        pixelBytes += band->packed.size() + chunkFrame;
    }
    bands.front()->packed.prepend("\x78\x5e"); // zlib's header, for a window of 32 KB.
    bands.back()->packed.append(bigEndian(checksum));

    constexpr int withColor = 2, withAlpha = 4;
    QByteArray file = "\x89PNG\r\n\x1a\n";
    addChunk(file, "IHDR",
             bigEndian(image.width()) + bigEndian(image.height()) + char(8 * bytesPerSample(image.depth()))
                 + char((request.isGray ? 0 : withColor) + (request.hasAlpha() ? withAlpha : 0)) + QByteArray(3, '\0'));
    addMetadata(file, request);
    file.reserve(file.size() + pixelBytes + 2 * chunkFrame);
    for (Result<Band> &band : bands)
        addChunk(file, "IDAT", std::exchange(band->packed, {}));
    addChunk(file, "IEND", {});
    return Encoded{file};
}

} // namespace pixkiln
