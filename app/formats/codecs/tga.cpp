#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/codecs/cursor.h"

// Truevision's TGA. Qt's reader takes only uncompressed true color, and only from files that have the optional footer.

namespace pixkiln {
namespace {

struct Header {
    enum Kind { Mapped = 1, TrueColor, Gray };

    int idBytes, mapType, type;
    int mapFirst, mapCount, mapBits;
    int width, height, bits, descriptor;

    int kind() const { return type & 7; }
    bool hasRuns() const { return type & 8; }
    int alphaBits() const { return descriptor & 15; }
};

Header readHeader(Cursor &cursor)
{
    const auto word = [&] { return int(cursor.littleEndian(2)); };
    Header header{cursor.byte(), cursor.byte(), cursor.byte(), word(), word(), cursor.byte()};
    cursor.take(4); // Where on the screen it was meant to be shown.
    header.width = word();
    header.height = word();
    header.bits = cursor.byte();
    header.descriptor = cursor.byte();
    return header;
}

bool isColorDepth(int bits)
{
    return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/// As 0xAARRGGBB.
quint32 colorOf(quint32 value, int bits)
{
    if (bits >= 24)
        return bits == 24 ? value | 0xff000000 : value;
    const auto level = [&](int shift) { return ((value >> shift & 31) * 255 + 15) / 31; };
    return (value & 0x8000 ? 0xff000000 : 0) | level(10) << 16 | level(5) << 8 | level(0);
}

/// Gives the stored values of the pixels one by one. A run may go on in the next row.
class Values
{
public:
    Values(Cursor &cursor, const Header &header) : m_cursor(cursor), m_header(header) {}

    quint32 next()
    {
        const bool startsPacket = m_header.hasRuns() && m_left == 0;
        if (startsPacket) {
            const int packet = m_cursor.byte();
            m_repeats = packet & 0x80;
            m_left = (packet & 0x7f) + 1;
        }
        m_left -= m_header.hasRuns();
        if (startsPacket || !m_repeats)
            m_value = quint32(m_cursor.littleEndian((m_header.bits + 7) / 8));
        return m_value;
    }

private:
    Cursor &m_cursor;
    const Header &m_header;
    int m_left = 0;
    bool m_repeats = false;
    quint32 m_value = 0;
};

/// What version 2's extension says that alpha is: up to 2, not transparency; 3, straight; 4, premultiplied.
std::optional<int> statedAlpha(QByteArrayView bytes)
{
    constexpr qsizetype footerBytes = 26, alphaOffset = 494;
    if (bytes.size() < footerBytes || !bytes.chopped(2).endsWith("TRUEVISION-XFILE"))
        return {};
    const quint64 start = Cursor(bytes.last(footerBytes)).littleEndian(4);
    Cursor extension(bytes);
    extension.take(start + alphaOffset);
    const int kind = extension.byte();
    return start == 0 || extension.metEnd() ? std::nullopt : std::optional(kind);
}

} // namespace

bool isTga(QByteArrayView bytes)
{
    Cursor cursor(bytes);
    const Header header = readHeader(cursor);
    const bool hasMap = header.mapType == 1 && isColorDepth(header.mapBits);
    const bool isNarrow = header.bits == 8 || header.bits == 16;
    const bool fitsKind = header.kind() == Header::Mapped      ? hasMap && isNarrow
                          : header.kind() == Header::TrueColor ? isColorDepth(header.bits)
                                                               : header.kind() == Header::Gray && isNarrow;
    return fitsKind && header.type < 12 && (hasMap || header.mapType == 0) && header.width > 0 && header.height > 0
           && header.descriptor < 0x40 && !cursor.metEnd();
}

Result<Decoded> decodeTga(const DecodeRequest &request)
{
    Cursor cursor(request.bytes);
    const Header header = readHeader(cursor);
    Decoded decoded;
    PK_CHECK(decoded.setSize(header.width, header.height));
    if (request.headerOnly)
        return decoded;
    decoded.addComment(cursor.take(header.idBytes));
    std::vector<quint32> map(header.mapType == 1 ? header.mapCount : 0);
    for (quint32 &entry : map)
        entry = colorOf(quint32(cursor.littleEndian((header.mapBits + 7) / 8)), header.mapBits);

    const bool isGray = header.kind() == Header::Gray;
    decoded.model = isGray ? ColorModel::Gray : ColorModel::Rgb;
    PK_CHECK(decoded.allocate(request, Depth::Bits8));
    const bool fromRight = header.descriptor & 0x10, fromTop = header.descriptor & 0x20;
    const auto row = [&](int index) {
        return std::span(reinterpret_cast<quint32 *>(decoded.image.row(fromTop ? index : header.height - 1 - index)),
                         size_t(header.width));
    };
    Values values(cursor, header);
    quint32 anyAlpha = 0;
    int rows = 0;
    for (; rows < header.height && !cursor.metEnd(); rows += !cursor.metEnd()) {
        for (quint32 &pixel : row(rows)) {
            const quint32 value = values.next();
            if (cursor.metEnd())
                break;
            if (header.kind() == Header::Mapped && value - header.mapFirst >= map.size())
                return fail(Error::Kind::Damaged, Text::tr("a pixel has a color that its palette lacks"));
            pixel = header.kind() == Header::Mapped ? map[value - header.mapFirst]
                    : isGray ? (header.bits == 8 ? 255 : value >> 8) << 24 | (value & 255) * 0x010101
                             : colorOf(value, header.bits);
            anyAlpha |= pixel >> 24;
        }
        if (fromRight)
            std::ranges::reverse(row(rows));
    }
    decoded.truncated = cursor.metEnd();
    if (decoded.truncated && (!request.acceptTruncated || rows == 0))
        return fail(Error::Kind::Truncated, {});

    // Programs disagree on the header's count of alpha bits, and many fill a fourth byte with zeros.
    const std::optional<int> stated = statedAlpha(request.bytes);
    const int colorBits = header.kind() == Header::Mapped ? header.mapBits : header.bits;
    decoded.hasAlpha = stated ? *stated >= 3 && anyAlpha : anyAlpha && (colorBits == 32 || header.alphaBits() > 0);
    decoded.premultiplied = stated == 4;
    for (int index = 0; index < rows && !decoded.hasAlpha; ++index) {
        for (quint32 &pixel : row(index))
            pixel |= 0xff000000;
    }
    return decoded;
}

} // namespace pixkiln
