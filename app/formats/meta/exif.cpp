#include "formats/meta/exif.h"

#include "formats/meta/makernote.h"

#include <algorithm>

namespace pixkiln {
namespace {

/// Whether a field of the first directory describes the photograph, rather than how the file stores its pixels.
bool isDescriptive(quint16 id)
{
    static constexpr std::pair<quint16, quint16> ranges[] = {
        {11, 11},       // processing software
        {269, 272},     // name, description, make, model
        {274, 274},     // orientation
        {282, 283},     // resolution
        {285, 285},     // page name
        {296, 296},     // resolution unit
        {305, 306},     // software, date
        {315, 316},     // artist, computer
        {531, 531},     // YCbCr positioning, which EXIF requires
        {18246, 18249}, // rating
        {33432, 33437}, // copyright, exposure
        {34850, 34852}, // exposure program
        {34855, 34867}, // sensitivity
        {36864, 37398}, // dates and the camera's settings, which TIFF/EP keeps here
        {37510, 37522}, // comment, fractions of seconds
        {40091, 40095}, // Windows' title, comment, author, keywords and subject
        {41985, 42037}, // more settings, owner, lens
        {50341, 50341}, // print settings
        {50735, 50736}, // serial number, lens
    };
    return std::ranges::any_of(ranges, [&](const auto &range) { return id >= range.first && id <= range.second; });
}

/// An export may lose the maker note, so the lens is copied to the standard field. A note that holds a preview of the
/// unedited picture goes at once.
void settleMakerNote(Exif &exif, QByteArrayView structure)
{
    const auto note = exif.photo.fields.find(tag::MakerNote);
    if (note == exif.photo.fields.end())
        return;
    if (exif.photo.text(tag::LensModel).isEmpty()) {
        if (const QString lens = lensInMakerNote(structure, note->second, exif.main.text(tag::Make)); !lens.isEmpty())
            exif.photo.setText(tag::LensModel, lens);
    }
    if (note->second.bytes.contains("\xff\xd8\xff"))
        exif.photo.fields.erase(note);
}

Exif directoriesOfTiff(QByteArrayView bytes)
{
    auto reader = TiffReader::open(bytes);
    if (!reader)
        return {};
    Exif exif;
    exif.main = reader->directory(reader->firstOffset());
    exif.photo = reader->directory(exif.main.number(tag::PhotoDirectory));
    exif.gps = reader->directory(exif.main.number(tag::GpsDirectory));
    exif.interop = reader->directory(exif.photo.number(tag::InteropDirectory));
    return exif;
}

bool isCr3(QByteArrayView bytes)
{
    return bytes.size() > 4 && bytes.sliced(4).startsWith("ftypcrx ");
}

/// Near its start, Canon's CR3 has a box for each directory, which holds a little-endian TIFF structure.
Exif directoriesOfCr3(QByteArrayView bytes)
{
    const QByteArrayView head = bytes.first(std::min<qsizetype>(bytes.size(), 1 << 20));
    const auto directoryIn = [&](const QByteArray &box) {
        const qsizetype start = head.indexOf(QByteArray(box + "II*"));
        auto reader = start < 0 ? std::nullopt : TiffReader::open(head.sliced(start + box.size()));
        return reader ? reader->directory(reader->firstOffset()) : TiffDirectory();
    };
    return {.main = directoryIn("CMT1"), .photo = directoryIn("CMT2"), .gps = directoryIn("CMT4")};
}

} // namespace

Exif Exif::read(QByteArrayView bytes)
{
    Exif exif = isCr3(bytes) ? directoriesOfCr3(bytes) : directoriesOfTiff(bytes);
    std::erase_if(exif.main.fields, [](const auto &field) { return !isDescriptive(field.first); });
    for (TiffDirectory *directory : {&exif.photo, &exif.gps, &exif.interop}) {
        // Drop links to other directories, and fields whose type exists only in BigTIFF.
        std::erase_if(directory->fields, [](const auto &field) {
            return field.first == tag::InteropDirectory || field.first == tag::GpsDirectory || field.second.type > 12;
        });
    }
    settleMakerNote(exif, bytes);
    return exif;
}

QByteArray Exif::toBytes() const
{
    if (isEmpty())
        return {};
    TiffWriter writer(main.bigEndian);
    // Many maker notes contain offsets from the start of the structure, so keep the note at its original offset.
    constexpr qsizetype farthestPin = 1 << 15;
    if (const auto note = photo.fields.find(tag::MakerNote); note != photo.fields.end()) {
        if (note->second.offset >= 8 && note->second.offset < farthestPin)
            writer.pin(tag::MakerNote, note->second);
    }

    const auto link = [&](TiffDirectory &parent, quint16 id, const TiffDirectory &child) {
        if (child.fields.empty())
            return;
        const quint32 offset = writer.reserve(child.fields.size());
        writer.write(offset, child);
        parent.setNumbers(id, TiffField::Long, {offset});
    };
    TiffDirectory first = main, second = photo;
    const bool hasSecond = !photo.fields.empty() || !interop.fields.empty();
    const quint32 start = writer.reserve(main.fields.size() + (hasSecond ? 1 : 0) + (gps.fields.empty() ? 0 : 1));
    link(second, tag::InteropDirectory, interop);
    link(first, tag::PhotoDirectory, second);
    link(first, tag::GpsDirectory, gps);
    writer.write(start, first);
    return writer.bytes();
}

bool Exif::marksAdobeRgb() const
{
    // The standard's way, and that of some cameras.
    constexpr quint64 uncalibrated = 0xffff, adobeRgb = 2;
    const quint64 space = photo.number(tag::ColorSpace, uncalibrated);
    return space == adobeRgb || (space == uncalibrated && interop.text(tag::InteropIndex) == "R03");
}

QByteArrayView exifThumbnail(QByteArrayView bytes)
{
    auto reader = TiffReader::open(bytes);
    const TiffDirectory second =
        reader ? reader->directory(reader->nextOffset(reader->firstOffset())) : TiffDirectory();
    const quint64 start = second.number(tag::JpegOffset), size = second.number(tag::JpegByteCount);
    const auto all = quint64(bytes.size());
    return start <= all && size <= all - start ? bytes.sliced(qsizetype(start), qsizetype(size)) : QByteArrayView();
}

QByteArrayView skipExifPrefix(QByteArrayView block)
{
    constexpr qsizetype longestPrefix = 16;
    for (qsizetype start = 0; start <= std::min(longestPrefix, block.size()); ++start) {
        const QByteArrayView rest = block.sliced(start);
        if (rest.startsWith(QByteArrayView("II*\0", 4)) || rest.startsWith(QByteArrayView("MM\0*", 4)))
            return rest;
    }
    return {};
}

} // namespace pixkiln
