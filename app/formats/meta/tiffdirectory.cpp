#include "formats/meta/tiffdirectory.h"

#include <array>
#include <cmath>
#include <numeric>

namespace pixkiln {
namespace {

/// The size in bytes of one value; 0 for an unknown type.
int sizeOfType(quint64 type)
{
    constexpr std::array sizes{0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
    return type < sizes.size() ? sizes[type] : 0;
}

bool isWholeNumber(quint16 type)
{
    constexpr quint16 directory = 13, long8 = 16, directory8 = 18;
    return type == TiffField::Byte || type == TiffField::Short || type == TiffField::Long || type == directory
           || type == long8 || type == directory8;
}

quint64 load(const char *bytes, int size, bool bigEndian)
{
    quint64 value = 0;
    for (int index = 0; index < size; ++index)
        value = value << 8 | uchar(bytes[bigEndian ? index : size - 1 - index]);
    return value;
}

void store(quint64 value, char *bytes, int size, bool bigEndian)
{
    for (int index = 0; index < size; ++index, value >>= 8)
        bytes[bigEndian ? size - 1 - index : index] = char(value);
}

} // namespace

QByteArray TiffDirectory::bytes(quint16 id) const
{
    const auto found = fields.find(id);
    // A copy, as the field may be a view of a file.
    return found == fields.end() ? QByteArray() : QByteArrayView(found->second.bytes).toByteArray();
}

QList<quint64> TiffDirectory::numbers(quint16 id) const
{
    const auto found = fields.find(id);
    if (found == fields.end() || !isWholeNumber(found->second.type))
        return {};
    const TiffField &field = found->second;
    const int size = sizeOfType(field.type);
    QList<quint64> values;
    for (quint64 index = 0; index < field.count; ++index)
        values.append(load(field.bytes.constData() + index * size, size, bigEndian));
    return values;
}

double TiffDirectory::fraction(quint16 id, quint64 index) const
{
    const auto found = fields.find(id);
    if (found == fields.end() || found->second.count <= index)
        return 0;
    const bool isSigned = found->second.type == TiffField::SignedRational;
    if (!isSigned && found->second.type != TiffField::Rational)
        return 0;
    const auto part = [&](quint64 place) {
        const quint64 bits = load(found->second.bytes.constData() + 8 * index + place, 4, bigEndian);
        return isSigned ? double(qint32(bits)) : double(bits);
    };
    return part(4) == 0 ? 0 : part(0) / part(4);
}

QString TiffDirectory::text(quint16 id) const
{
    return QString::fromUtf8(bytes(id).constData()).trimmed();
}

void TiffDirectory::setNumbers(quint16 id, TiffField::Type type, const QList<quint64> &values)
{
    const int size = sizeOfType(type);
    QByteArray content(values.size() * size, 0);
    for (qsizetype index = 0; index < values.size(); ++index)
        store(values[index], content.data() + index * size, size, bigEndian);
    setBytes(id, type, content);
}

void TiffDirectory::setFraction(quint16 id, double value)
{
    const quint64 denominator = value < 1000 ? 1'000'000 : 1;
    const auto numerator = quint64(std::llround(std::min(value, 1e9) * double(denominator)));
    const quint64 divisor = std::gcd(numerator, denominator);
    setNumbers(id, TiffField::Long, {numerator / divisor, denominator / divisor});
    setBytes(id, TiffField::Rational, bytes(id));
}

void TiffDirectory::setBytes(quint16 id, TiffField::Type type, QByteArray content)
{
    const int size = sizeOfType(type);
    while (content.size() % size != 0)
        content.append('\0');
    fields[id] = {type, quint64(content.size() / size), content};
}

std::optional<TiffReader> TiffReader::open(QByteArrayView bytes)
{
    if (bytes.size() < 8 || !(bytes.startsWith("II") || bytes.startsWith("MM")))
        return {};
    TiffReader reader(bytes, bytes[0] == 'M');
    constexpr quint64 bigTiff = 43;
    if (reader.numberAt(2, 2) == bigTiff)
        reader.m_offsetSize = reader.m_countSize = 8;
    return reader;
}

bool TiffReader::holds(quint64 offset, quint64 size) const
{
    return offset <= quint64(m_bytes.size()) && size <= quint64(m_bytes.size()) - offset;
}

quint64 TiffReader::numberAt(quint64 offset, int size) const
{
    return holds(offset, size) ? load(m_bytes.data() + offset, size, m_bigEndian) : 0;
}

quint64 TiffReader::firstOffset() const
{
    return numberAt(m_offsetSize, m_offsetSize);
}

quint64 TiffReader::nextOffset(quint64 offset) const
{
    const quint64 entrySize = 4 + 2 * m_offsetSize;
    return numberAt(offset + m_countSize + numberAt(offset, m_countSize) * entrySize, m_offsetSize);
}

TiffDirectory TiffReader::directory(quint64 offset)
{
    TiffDirectory result{m_bigEndian};
    if (offset == 0)
        return result;
    const quint64 entrySize = 4 + 2 * m_offsetSize;
    const quint64 entries = std::min<quint64>(numberAt(offset, m_countSize), 0xffff);
    m_metEnd |= !holds(offset, m_countSize + entries * entrySize);

    // In a valid file, fields do not overlap, so their total size cannot exceed the file's.
    auto room = quint64(m_bytes.size());
    for (quint64 index = 0, entry = offset + m_countSize; index < entries && holds(entry, entrySize);
         ++index, entry += entrySize) {
        const auto id = quint16(numberAt(entry, 2)), type = quint16(numberAt(entry + 2, 2));
        const quint64 count = numberAt(entry + 4, m_offsetSize), value = entry + 4 + m_offsetSize;
        const quint64 size = std::min<quint64>(count, m_bytes.size() + 1) * sizeOfType(type);
        const quint64 start = size <= quint64(m_offsetSize) ? value : numberAt(value, m_offsetSize);
        m_metEnd |= !holds(start, size);
        if (size == 0 || size > room || !holds(start, size))
            continue;
        room -= size;
        result.fields[id] = {type, count, QByteArray::fromRawData(m_bytes.data() + start, qsizetype(size)),
                             qsizetype(start)};
    }
    return result;
}

TiffWriter::TiffWriter(bool bigEndian) : m_bigEndian(bigEndian), m_bytes(8, bigEndian ? 'M' : 'I')
{
    constexpr quint64 classicTiff = 42;
    put(2, classicTiff, 2);
}

void TiffWriter::pin(quint16 id, const TiffField &field)
{
    Q_ASSERT(!m_hasDirectory && m_pinnedEnd == 0 && field.offset >= m_next);
    m_pinnedId = id;
    m_pinnedStart = field.offset;
    m_pinnedEnd = field.offset + field.bytes.size();
    m_bytes = m_bytes.leftJustified(m_pinnedEnd, '\0');
}

quint32 TiffWriter::reserve(size_t fields)
{
    const quint32 offset = allocate(2 + 12 * qsizetype(fields) + 4);
    if (!std::exchange(m_hasDirectory, true))
        put(4, offset, 4);
    return offset;
}

void TiffWriter::write(quint32 offset, const TiffDirectory &directory)
{
    Q_ASSERT(directory.bigEndian == m_bigEndian);
    put(offset, directory.fields.size(), 2);
    qsizetype entry = offset + 2;
    for (const auto &[id, field] : directory.fields) {
        put(entry, id, 2);
        put(entry + 2, field.type, 2);
        put(entry + 4, field.count, 4);
        qsizetype start = entry + 8;
        if (field.bytes.size() > 4) {
            start = m_pinnedEnd > 0 && id == m_pinnedId ? m_pinnedStart : allocate(field.bytes.size());
            put(entry + 8, start, 4);
        }
        std::ranges::copy(field.bytes, m_bytes.data() + start);
        entry += 12;
    }
}

quint32 TiffWriter::allocate(qsizetype size)
{
    if (m_next < m_pinnedEnd && m_next + size > m_pinnedStart)
        m_next = m_pinnedEnd + m_pinnedEnd % 2;
    const qsizetype offset = std::exchange(m_next, m_next + size + size % 2);
    if (m_next > m_bytes.size())
        m_bytes.append(m_next - m_bytes.size(), '\0');
    return quint32(offset);
}

void TiffWriter::put(qsizetype offset, quint64 value, int size)
{
    store(value, m_bytes.data() + offset, size, m_bigEndian);
}

} // namespace pixkiln
