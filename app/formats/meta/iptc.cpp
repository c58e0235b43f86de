#include "formats/meta/iptc.h"

#include <QtEndian>

#include <algorithm>
#include <array>

namespace pixkiln {
namespace {

constexpr char recordMarker = 0x1c;
constexpr quint16 iptcResource = 0x0404;

qsizetype even(qsizetype size)
{
    return size + size % 2;
}

} // namespace

QByteArray iptcRecords(QByteArrayView block)
{
    if (block.startsWith(recordMarker))
        return block.toByteArray();
    // A resource is "8BIM", a number, a counted name, a size and the content; name and content are padded to even
    // sizes.
    block = block.sliced(std::max<qsizetype>(block.indexOf("8BIM"), 0));
    while (block.size() >= 12) {
        const qsizetype content = 6 + even(1 + uchar(block[6])) + 4;
        if (content > block.size())
            break;
        const qsizetype size = qFromBigEndian<quint32>(block.data() + content - 4);
        if (size > block.size() - content)
            break;
        if (qFromBigEndian<quint16>(block.data() + 4) == iptcResource)
            return block.sliced(content, size).toByteArray();
        block = block.sliced(std::min(content + even(size), block.size()));
    }
    return {};
}

QByteArray photoshopResources(const QByteArray &records)
{
    QByteArray resources = QByteArray("8BIM").leftJustified(12, '\0');
    qToBigEndian(iptcResource, resources.data() + 4);
    qToBigEndian(quint32(records.size()), resources.data() + 8);
    return resources + records.leftJustified(even(records.size()), '\0');
}

QByteArray exportedIptc(QByteArrayView records, bool keepLocation, const Annotations &annotations)
{
    constexpr int application = 2;
    constexpr std::array previews{125, 200, 201, 202};
    constexpr std::array places{26, 27, 90, 92, 95, 100, 101};
    const std::array outdated{annotations.title ? 5 : -1, annotations.keywords ? 25 : -1,
                              annotations.copyright ? 116 : -1, annotations.caption ? 120 : -1};

    // A record is the marker, two numbers, a size and the content. If the size has its top bit set, the other bits give
    // the length of the real size, which follows.
    QByteArray kept;
    while (records.size() >= 5 && records[0] == recordMarker) {
        qsizetype header = 5, size = qFromBigEndian<quint16>(records.data() + 3);
        if (size & 0x8000) {
            header += size & 0x7fff;
            if (header > std::min<qsizetype>(9, records.size()))
                break;
            size = 0;
            for (const char byte : records.first(header).sliced(5))
                size = size << 8 | uchar(byte);
        }
        if (size > records.size() - header)
            break;
        const auto among = [&](const auto &numbers) {
            return records[1] == application && std::ranges::count(numbers, uchar(records[2])) > 0;
        };
        if (!among(previews) && !among(outdated) && (keepLocation || !among(places)))
            kept.append(records.first(header + size));
        records = records.sliced(header + size);
    }
    return kept;
}

} // namespace pixkiln
