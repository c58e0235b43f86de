#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/codecs/cursor.h"

#include <bit>

// PBM, PGM and PPM as text (P1 to P3) or binary (P4 to P6), PAM (P7), and PFM (PF and Pf). libvips has no reader for
// PAM, ignores the value that stands for white, and takes the missing samples of a text for zeros. Qt keeps only 8
// bits.

namespace pixkiln {
namespace {

class Reader
{
public:
    explicit Reader(QByteArrayView bytes) : m_kind(bytes[1]), m_cursor(bytes.sliced(2)) {}

    Result<> readHeader(Decoded &decoded);
    Depth depth() const { return isFloat() ? Depth::Float : m_white > 255 ? Depth::Bits16 : Depth::Bits8; }
    bool isFloat() const { return m_kind == 'F' || m_kind == 'f'; }
    /// Fails with Kind::Truncated if the file ends in this row.
    Result<> readRow(std::span<float> samples);
    bool hasMore() const { return m_cursor.rest().trimmed().startsWith('P'); }

private:
    /// Skips white space and comments, and the one space that follows the word. It ends after `longest` letters.
    QByteArrayView word(qsizetype longest = 64);
    bool isBitmap() const { return m_kind == '1' || m_kind == '4'; }

    char m_kind;
    Cursor m_cursor;
    double m_white = 1; ///< For floats, only its sign counts: it is negative for little-endian ones.
};

QByteArrayView Reader::word(qsizetype longest)
{
    const auto isSpace = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
    for (bool inComment = false; !m_cursor.rest().isEmpty(); m_cursor.take(1)) {
        const char letter = m_cursor.rest().front();
        inComment = letter == '#' || (inComment && letter != '\n' && letter != '\r');
        if (!inComment && !isSpace(letter))
            break;
    }
    const QByteArrayView rest = m_cursor.rest();
    qsizetype size = 0;
    while (size < std::min(longest, rest.size()) && !isSpace(rest[size]) && rest[size] != '#')
        ++size;
    m_cursor.take(std::max<qsizetype>(size, 1) + (size < rest.size() && isSpace(rest[size])));
    return rest.first(size);
}

Result<> Reader::readHeader(Decoded &decoded)
{
    qint64 width = 0, height = 0, channels = m_kind == '3' || m_kind == '6' || m_kind == 'F' ? 3 : 1;
    bool isCmyk = false;
    if (m_kind == '7') {
        for (QByteArray key; key != "ENDHDR" && !m_cursor.metEnd();) {
            key = word().toByteArray();
            if (qint64 *number = key == "WIDTH"    ? &width
                                 : key == "HEIGHT" ? &height
                                 : key == "DEPTH"  ? &channels
                                                   : nullptr)
                *number = word().toInt();
            else if (key == "MAXVAL")
                m_white = word().toInt();
            isCmyk |= key.startsWith("CMYK");
        }
    } else {
        width = word().toInt();
        height = word().toInt();
        if (!isBitmap())
            m_white = word().toDouble();
    }
    if (m_cursor.metEnd())
        return fail(Error::Kind::Truncated, {});
    if (isFloat() ? m_white == 0 : !(m_white >= 1 && m_white <= 65535))
        return fail(Error::Kind::Damaged, Text::tr("its largest value is not a number from 1 to 65535"));
    decoded.model = isCmyk ? ColorModel::Cmyk : channels >= 3 ? ColorModel::Rgb : ColorModel::Gray;
    decoded.hasAlpha = channels > decoded.channels();
    if (channels != decoded.channels())
        return fail(Error::Kind::Unsupported, Text::tr("it has %1 channels").arg(channels));
    return decoded.setSize(width, height);
}

Result<> Reader::readRow(std::span<float> samples)
{
    int bits = 0;
    for (size_t index = 0; index < samples.size(); ++index) {
        if (isFloat()) {
            samples[index] =
                std::bit_cast<float>(quint32(m_white < 0 ? m_cursor.littleEndian(4) : m_cursor.bigEndian(4)));
            continue;
        }
        quint64 value = 0;
        if (m_kind == '4') {
            bits = index % 8 == 0 ? m_cursor.byte() : bits << 1;
            value = bits >> 7 & 1;
        } else if (m_kind > '4') {
            value = m_cursor.bigEndian(bytesPerSample(depth()));
        } else {
            bool isNumber = false;
            const QByteArrayView text = word(isBitmap() ? 1 : 64);
            value = text.toUInt(&isNumber);
            if (!isNumber && !text.isEmpty())
                return fail(Error::Kind::Damaged, Text::tr("\"%1\" is not a number").arg(QString::fromLatin1(text)));
        }
        samples[index] = isBitmap() ? float(value == 0) : float(double(value) / m_white);
    }
    if (m_cursor.metEnd())
        return fail(Error::Kind::Truncated, {});
    return {};
}

} // namespace

Result<Decoded> decodeNetpbm(const DecodeRequest &request)
{
    Reader reader(request.bytes);
    Decoded decoded;
    PK_CHECK(reader.readHeader(decoded));
    if (request.headerOnly)
        return decoded;
    PK_CHECK(decoded.allocate(request, reader.depth()));
    const int height = decoded.size.height();
    std::vector<float> samples(size_t(decoded.size.width()) * decoded.channels());
    for (int row = 0; row < height && !decoded.truncated; ++row) {
        if (const Result<> read = reader.readRow(samples); read)
            decoded.putScaledRow(samples, reader.isFloat() ? height - 1 - row : row);
        else if (read.error().kind == Error::Kind::Truncated && request.acceptTruncated && row > 0)
            decoded.truncated = true;
        else
            return fail(read.error());
    }
    decoded.hasMorePictures = reader.hasMore();
    return decoded;
}

} // namespace pixkiln
