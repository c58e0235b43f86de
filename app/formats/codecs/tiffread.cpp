#include "core/base/text.h"
#include "formats/codecs/vips.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"

#include <bit>

namespace pixkiln {
namespace {

constexpr qsizetype mostSubDirectories = 8;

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

/// Rejects sample formats that libvips mishandles. It reports short floats and odd bit depths as damaged, takes
/// uncompressed YCbCr for RGB, and gives Lab and Luv the wrong white.
Result<> checkSamples(const TiffDirectory &fields)
{
    constexpr quint64 floats = 3, yCbCr = 6, oldJpeg = 6, jpeg = 7;
    constexpr std::array<quint64, 5> labAndLuv{8, 9, 10, 32844, 32845};
    const quint64 bits = fields.number(tag::BitsPerSample, 1), compression = fields.number(tag::Compression);
    if (fields.number(tag::SampleFormat) == floats && bits < 32)
        return fail(Error::Kind::Unsupported, Text::tr("its floats have %1 bits; save it with 32").arg(bits));
    if (!std::has_single_bit(bits))
        return fail(Error::Kind::Unsupported, Text::tr("it has %1 bits a channel; save it with 8 or 16").arg(bits));
    if (fields.number(tag::Photometric) == yCbCr && compression != jpeg && compression != oldJpeg)
        return fail(Error::Kind::Unsupported, Text::tr("it is YCbCr without JPEG compression; save it as RGB"));
    if (std::ranges::count(labAndLuv, fields.number(tag::Photometric)) > 0)
        return fail(Error::Kind::Unsupported, Text::tr("its colors are Lab or Luv; save it as RGB"));
    return {};
}

} // namespace

bool isRawTiff(QByteArrayView bytes)
{
    auto reader = TiffReader::open(bytes);
    if (!reader)
        return false;
    const TiffDirectory first = reader->directory(reader->firstOffset());
    if (first.contains(tag::DngVersion) || bytes.sliced(8).startsWith("CR\x02"))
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

Result<Decoded> decodeTiff(const DecodeRequest &request)
{
    auto reader = TiffReader::open(request.bytes);
    if (!reader)
        return fail(Error::Kind::Truncated, {});
    const TiffDirectory fields = reader->directory(reader->firstOffset());
    if (fields.contains(tag::ImageWidth) && fields.contains(tag::ImageLength))
        PK_CHECK(checkPictureSize(qint64(fields.number(tag::ImageWidth)), qint64(fields.number(tag::ImageLength))));
    PK_CHECK(checkSamples(fields));

    // libvips unpremultiplies without rounding, and with the wrong range for floats. So it gets a copy of the file with
    // the premultiplied flag patched out, and we unpremultiply later.
    constexpr quint64 premultipliedAlpha = 1;
    const bool premultiplied = !request.sizeOnly && fields.number(tag::ExtraSamples) == premultipliedAlpha;
    DecodeRequest asStored = request;
    QByteArray patched;
    if (premultiplied) {
        const TiffField &field = fields.fields.at(tag::ExtraSamples);
        patched = request.bytes.toByteArray();
        std::fill_n(patched.data() + field.offset, field.bytes.size(), '\0');
        asStored.bytes = patched;
    }

    PK_TRY(decoded, decodeWithVips("tiffload_buffer", asStored, tiffEndsEarly(request.bytes),
                                   fields.contains(tag::TileOffsets)));
    decoded.premultiplied = premultiplied && decoded.hasAlpha;
    decoded.metadata.exif = Exif::read(request.bytes).toBytes();
    decoded.metadata.xmp = fields.bytes(tag::Xmp);
    decoded.metadata.iptc = iptcRecords(fields.bytes(fields.contains(tag::Iptc) ? tag::Iptc : tag::PhotoshopResources));
    return std::move(decoded);
}

} // namespace pixkiln
