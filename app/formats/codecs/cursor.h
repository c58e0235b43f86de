#pragma once

#include <QByteArrayView>

#include <algorithm>

namespace pixkiln {

/// Reads the fields of a binary file in order. Past the end it gives empty views and zeros, so that a caller can read a
/// whole header and then ask metEnd() once.
class Cursor
{
public:
    explicit Cursor(QByteArrayView bytes) : m_rest(bytes) {}

    /// The next `count` bytes, or as many as are left.
    QByteArrayView take(quint64 count)
    {
        m_metEnd |= count > quint64(m_rest.size());
        const QByteArrayView taken = m_rest.first(qsizetype(std::min(count, quint64(m_rest.size()))));
        m_rest = m_rest.sliced(taken.size());
        return taken;
    }

    /// An unsigned number of up to eight bytes.
    quint64 bigEndian(int bytes)
    {
        quint64 value = 0;
        for (const char byte : take(bytes))
            value = value << 8 | uchar(byte);
        return m_metEnd ? 0 : value;
    }

    quint64 littleEndian(int bytes)
    {
        quint64 value = 0;
        const QByteArrayView taken = take(bytes);
        std::for_each(taken.rbegin(), taken.rend(), [&](char byte) { value = value << 8 | uchar(byte); });
        return m_metEnd ? 0 : value;
    }

    int byte() { return int(bigEndian(1)); }
    QByteArrayView rest() const { return m_rest; }
    bool metEnd() const { return m_metEnd; }

private:
    QByteArrayView m_rest;
    bool m_metEnd = false;
};

} // namespace pixkiln
