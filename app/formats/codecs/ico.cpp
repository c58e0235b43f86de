#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/codecs/cursor.h"

#include <QBuffer>
#include <QImageReader>

// An icon holds one picture at several sizes, each a PNG file or a bitmap with a mask. Qt decodes the bitmaps.

namespace pixkiln {
namespace {

struct Entry {
    int index = -1;
    std::pair<quint64, quint64> rank; ///< Pixels, then bits a pixel.
    QByteArrayView bytes;
    bool isWhole = false;
};

Result<Decoded> decodeBitmap(QByteArrayView file, int index)
{
    QByteArray content = QByteArray::fromRawData(file.data(), file.size());
    QBuffer buffer(&content);
    buffer.open(QIODevice::ReadOnly);
    QImageReader reader(&buffer, "ico");
    const QImage picture = reader.jumpToImage(index) ? reader.read() : QImage();
    if (picture.isNull())
        return fail(Error::Kind::Damaged, reader.errorString());
    PK_TRY(image, fromQImage(picture));
    return Decoded{.size = image.size(), .image = image, .hasAlpha = true};
}

} // namespace

Result<Decoded> decodeIco(const DecodeRequest &request)
{
    Cursor directory(request.bytes);
    directory.take(4);
    const auto count = int(directory.littleEndian(2));
    Entry best;
    for (int index = 0; index < count && !directory.metEnd(); ++index) {
        const auto side = [&] { return quint64(directory.byte() + 255) % 256 + 1; }; // 0 stands for 256.
        quint64 pixels = side() * side();
        directory.take(4);
        const quint64 bits = directory.littleEndian(2), size = directory.littleEndian(4);
        Cursor content(request.bytes);
        content.take(directory.littleEndian(4));
        const QByteArrayView bytes = content.take(size);
        if (Cursor png(bytes); png.take(16).startsWith("\x89PNG")) // It may be larger than the directory can say.
            pixels = std::max(pixels, png.bigEndian(4) * png.bigEndian(4));
        if (const std::pair rank(pixels, bits); rank > best.rank)
            best = {index, rank, bytes, !content.metEnd()};
    }
    if (directory.metEnd() || !best.isWhole)
        return fail(Error::Kind::Truncated, {});

    DecodeRequest inner = request;
    inner.bytes = best.bytes;
    PK_TRY(decoded, best.bytes.startsWith("\x89PNG") ? decodePng(inner) : decodeBitmap(request.bytes, best.index));
    if (count > 1)
        decoded.notices.append(Text::tr("it holds several sizes, and only the largest was opened"));
    return std::move(decoded);
}

} // namespace pixkiln
