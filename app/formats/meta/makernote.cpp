#include "formats/meta/makernote.h"

// Cameras from before about 2012 name the lens only in their maker note. That is a TIFF directory, but each maker puts
// another header before it and counts offsets from another place.

namespace pixkiln {
namespace {

QString range(double first, double last)
{
    return QString::number(first, 'g', 4) + (last > first ? '-' + QString::number(last, 'g', 4) : QString());
}

} // namespace

QString lensOfRanges(const TiffDirectory &fields, quint16 id)
{
    const auto value = [&](int index) { return fields.fraction(id, index); };
    if (value(0) <= 0)
        return {};
    return range(value(0), value(1)) + "mm" + (value(2) > 0 ? " f/" + range(value(2), value(3)) : QString());
}

QString lensInMakerNote(QByteArrayView structure, const TiffField &note, const QString &make)
{
    const QByteArrayView bytes = note.bytes;
    constexpr qsizetype shortest = 18;
    if (bytes.size() < shortest)
        return {};

    if (bytes.startsWith("Nikon")) {
        constexpr quint16 lens = 0x84;
        auto own = TiffReader::open(bytes.sliced(10));
        return own ? lensOfRanges(own->directory(own->firstOffset()), lens) : QString();
    }
    if (bytes.startsWith("OLYMPUS") || bytes.startsWith("OM SYSTEM")) {
        constexpr quint16 equipment = 0x2010, lensModel = 0x203;
        const qsizetype start = bytes.startsWith("OLYMPUS") ? 12 : 16;
        TiffReader own(bytes, bytes[start - 4] == 'M');
        return own.directory(own.directory(start).number(equipment)).text(lensModel);
    }
    TiffReader outer(structure, structure.startsWith("MM"));
    constexpr quint16 panasonicLens = 0x51, canonLens = 0x95;
    if (bytes.startsWith("Panasonic"))
        return outer.directory(note.offset + 12).text(panasonicLens);
    return make.startsWith("Canon") ? outer.directory(note.offset).text(canonLens) : QString();
}

} // namespace pixkiln
