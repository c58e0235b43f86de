#include "formats/codecs/codec.h"
#include "formats/meta/tiffdirectory.h"

// What the directories of a TIFF or raw file tell before any library has opened it.

namespace pixkiln {
namespace {

constexpr qsizetype mostSubDirectories = 8;

} // namespace

bool pixelsLiePastEnd(const TiffDirectory &fields, quint64 fileBytes)
{
    const bool tiled = fields.contains(tag::TileOffsets);
    const QList<quint64> offsets = fields.numbers(tiled ? tag::TileOffsets : tag::StripOffsets),
                         sizes = fields.numbers(tiled ? tag::TileByteCounts : tag::StripByteCounts);
    for (qsizetype index = 0; index < offsets.size(); ++index) {
        if (offsets[index] > fileBytes || sizes.value(index) > fileBytes - offsets[index])
            return true;
    }
    return false;
}

bool isRawTiff(QByteArrayView bytes)
{
    auto reader = TiffReader::open(bytes);
    if (!reader)
        return false;
    const TiffDirectory first = reader->directory(reader->firstOffset());
    // Canon and Phase One put a mark of their own after the header.
    const QByteArrayView mark = bytes.sliced(8);
    if (first.contains(tag::DngVersion) || mark.startsWith("CR\x02") || mark.startsWith("IIII")
        || mark.startsWith("MMMM"))
        return true;
    // The first directory of a raw file is often a small preview. The sensor data is in a subdirectory or a later one.
    const auto holdsSensorData = [](const TiffDirectory &fields) {
        constexpr std::array<quint64, 2> sensorLayouts{32803, 34892};
        constexpr std::array<quint64, 7> makersCompressions{32767, 32769, 32770, 32772, 34713, 65000, 65535};
        return std::ranges::count(sensorLayouts, fields.number(tag::Photometric)) > 0
               || std::ranges::count(makersCompressions, fields.number(tag::Compression)) > 0;
    };
    QList<quint64> others = first.numbers(tag::SubDirectories).mid(0, mostSubDirectories);
    others.append(reader->nextOffset(reader->firstOffset()));
    return holdsSensorData(first)
           || std::ranges::any_of(others, [&](quint64 offset) { return holdsSensorData(reader->directory(offset)); });
}

bool tiffEndsEarly(QByteArrayView bytes)
{
    auto reader = TiffReader::open(bytes);
    if (!reader || !(bytes[2] == '*' || bytes[3] == '*' || bytes[2] == '+' || bytes[3] == '+'))
        return false;
    const TiffDirectory first = reader->directory(reader->firstOffset());
    bool pastEnd = pixelsLiePastEnd(first, bytes.size());
    for (const quint64 offset : first.numbers(tag::SubDirectories).mid(0, mostSubDirectories))
        pastEnd |= pixelsLiePastEnd(reader->directory(offset), bytes.size());
    return pastEnd || reader->metEnd();
}

} // namespace pixkiln
