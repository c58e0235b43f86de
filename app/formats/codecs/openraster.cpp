#include "core/base/text.h"
#include "formats/codecs/codec.h"

#include <QBuffer>

#include <quazipfile.h>

// An OpenRaster file is a zip archive of layers, and of a PNG file that shows them all merged.

namespace pixkiln {

bool isOpenRaster(QByteArrayView bytes)
{
    // The type is meant to be the first entry, and uncompressed. If it is not, the archive's index still has the stack.
    const QByteArrayView index = bytes.last(std::min<qsizetype>(bytes.size(), 1 << 20));
    return bytes.startsWith("PK\3\4")
           && (bytes.first(std::min<qsizetype>(bytes.size(), 200)).contains("image/openraster")
               || (index.contains("stack.xml") && index.contains("mergedimage.png")));
}

Result<Decoded> decodeOpenRaster(const DecodeRequest &request)
{
    QByteArray content = QByteArray::fromRawData(request.bytes.data(), request.bytes.size());
    QBuffer buffer(&content);
    QuaZip zip(&buffer);
    if (!zip.open(QuaZip::mdUnzip)) // The index is at the end.
        return fail(Error::Kind::Truncated, {});
    if (!zip.setCurrentFile("mergedimage.png"))
        return fail(Error::Kind::Unsupported, Text::tr("it was saved without its merged picture"));
    QuaZipFile merged(&zip);
    const QByteArray png = merged.open(QIODevice::ReadOnly) ? merged.readAll() : QByteArray();
    if (merged.getZipError() != UNZ_OK)
        return fail(Error::Kind::Damaged, Text::tr("its merged picture cannot be unpacked"));
    DecodeRequest inner = request;
    inner.bytes = png;
    return decodePng(inner);
}

} // namespace pixkiln
