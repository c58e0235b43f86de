#include "formats/codecs/vips.h"

#include <QtEndian>

namespace pixkiln {
namespace {

/// Whether the file ends in the middle of a block, or before its first picture. Many files lack only the trailer byte,
/// which does not count.
bool endsEarly(QByteArrayView bytes)
{
    const auto byte = [&](qsizetype offset) { return offset < bytes.size() ? uchar(bytes[offset]) : 0; };
    const auto paletteBytes = [](int flags) { return flags & 0x80 ? 6 << (flags & 7) : 0; };
    constexpr int extension = '!', picture = ',';
    bool hasPicture = false;
    qsizetype offset = 13 + paletteBytes(byte(10));
    while (byte(offset) == extension || byte(offset) == picture) {
        hasPicture |= byte(offset) == picture;
        offset += byte(offset) == picture ? 11 + paletteBytes(byte(offset + 9)) : 2;
        while (byte(offset) != 0)
            offset += 1 + byte(offset);
        ++offset;
    }
    return offset > bytes.size() || (offset == bytes.size() && !hasPicture);
}

} // namespace

Result<Decoded> decodeGif(const DecodeRequest &request)
{
    if (request.bytes.size() >= 10) {
        const auto side = [&](int offset) {
            return std::max(1, +qFromLittleEndian<quint16>(&request.bytes.data()[offset]));
        };
        PK_CHECK(checkPictureSize(side(6), side(8)));
    }
    return decodeWithVips({.loader = "gifload_buffer", .truncated = endsEarly(request.bytes), .hasPages = true},
                          request);
}

} // namespace pixkiln
