#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/codecs/deflate.h"
#include "formats/meta/exif.h"

#include <QtEndian>

#include <numeric>

// A TIFF file is an EXIF structure whose first directory also locates the pixels. So the file starts from the picture's
// own EXIF, in its original byte order. The strips are compressed on all cores. libtiff could do neither: it
// compresses on one, and writes only the fields that it knows, which leaves out maker notes.

namespace pixkiln {
namespace {

template <typename Sample>
void subtractLeft(Sample *samples, qsizetype count, int channels)
{
    for (qsizetype index = count - 1; index >= channels; --index)
        samples[index] = Sample(samples[index] - samples[index - channels]);
}

/// Row `y` after TIFF's predictor 2 or, for floats, 3.
void predictRow(const EncodeRequest &request, int y, bool bigEndian, uchar *out)
{
    const int channels = request.channels();
    const qsizetype count = qsizetype(request.image.width()) * channels;
    packRow(request.image, y, channels, out);
    switch (request.image.depth()) {
    case Depth::Bits8: subtractLeft(out, count, channels); break;
    case Depth::Bits16:
        subtractLeft(reinterpret_cast<quint16 *>(out), count, channels);
        if (bigEndian)
            qToBigEndian<quint16>(out, count, out);
        break;
    case Depth::Float: {
        // The most significant bytes of all samples come first, then the next ones.
        const std::vector<uchar> floats(out, out + 4 * count);
        for (int plane = 0; plane < 4; ++plane) {
            for (qsizetype index = 0; index < count; ++index)
                out[plane * count + index] = floats[4 * index + 3 - plane];
        }
        subtractLeft(out, 4 * count, channels);
    }
    }
}

void describe(const EncodeRequest &request, int stripRows, TiffDirectory &fields)
{
    constexpr quint64 deflate = 8, gray = 1, rgb = 2, interleaved = 1, straightAlpha = 2, inch = 2;
    const Image &image = request.image;
    const bool isFloat = image.depth() == Depth::Float;
    const auto each = [&](quint64 value) { return QList<quint64>(request.channels(), value); };
    fields.fields.erase(tag::YCbCrPositioning);
    fields.setNumbers(tag::ImageWidth, TiffField::Long, {quint64(image.width())});
    fields.setNumbers(tag::ImageLength, TiffField::Long, {quint64(image.height())});
    fields.setNumbers(tag::BitsPerSample, TiffField::Short, each(8 * bytesPerSample(image.depth())));
    fields.setNumbers(tag::SampleFormat, TiffField::Short, each(isFloat ? 3 : 1));
    fields.setNumbers(tag::Predictor, TiffField::Short, {isFloat ? 3u : 2u});
    fields.setNumbers(tag::Compression, TiffField::Short, {deflate});
    fields.setNumbers(tag::Photometric, TiffField::Short, {request.isGray ? gray : rgb});
    fields.setNumbers(tag::SamplesPerPixel, TiffField::Short, {quint64(request.channels())});
    fields.setNumbers(tag::RowsPerStrip, TiffField::Long, {quint64(stripRows)});
    fields.setNumbers(tag::PlanarConfiguration, TiffField::Short, {interleaved});
    if (request.hasAlpha())
        fields.setNumbers(tag::ExtraSamples, TiffField::Short, {straightAlpha});

    const Metadata &metadata = request.metadata;
    constexpr double usualPixelsPerInch = 72;
    fields.setFraction(tag::XResolution, metadata.pixelsPerInchX > 0 ? metadata.pixelsPerInchX : usualPixelsPerInch);
    fields.setFraction(tag::YResolution, metadata.pixelsPerInchY > 0 ? metadata.pixelsPerInchY : usualPixelsPerInch);
    fields.setNumbers(tag::ResolutionUnit, TiffField::Short, {inch});
    if (!request.icc.isEmpty())
        fields.setBytes(tag::IccProfile, TiffField::Undefined, request.icc);
    if (!metadata.xmp.isEmpty())
        fields.setBytes(tag::Xmp, TiffField::Byte, metadata.xmp);
    if (!metadata.iptc.isEmpty())
        fields.setBytes(tag::Iptc, TiffField::Long, metadata.iptc);
}

} // namespace

Result<Encoded> encodeTiff(const EncodeRequest &request)
{
    Exif exif = Exif::read(request.metadata.exif);
    const Image &image = request.image;
    const qsizetype rowBytes = qsizetype(image.width()) * request.channels() * bytesPerSample(image.depth());
    const int stripRows = std::min(rowsPerDeflate(rowBytes), image.height());
    std::vector<Result<QByteArray>> strips((image.height() + stripRows - 1) / stripRows);
    forEachBand(image.height(), stripRows, [&](int top, int bottom) {
        std::vector<uchar> rows((bottom - top) * rowBytes);
        for (int y = top; y < bottom; ++y)
            predictRow(request, y, exif.main.bigEndian, rows.data() + (y - top) * rowBytes);
        strips[top / stripRows] = deflateRows(rows, rowBytes, DeflateForm::Whole);
    });

    QList<quint64> sizes;
    for (const Result<QByteArray> &strip : strips) {
        PK_CHECK(strip);
        sizes.append(strip->size());
    }
    describe(request, stripRows, exif.main);
    exif.main.setNumbers(tag::StripByteCounts, TiffField::Long, sizes);
    exif.main.setNumbers(tag::StripOffsets, TiffField::Long, sizes); // Placeholders, to measure the directories.
    QList<quint64> offsets(sizes.size());
    std::exclusive_scan(sizes.begin(), sizes.end(), offsets.begin(), quint64(exif.toBytes().size()));
    const quint64 end = offsets.last() + sizes.last();
    if (end > std::numeric_limits<quint32>::max())
        return fail(Error::Kind::Limit, Text::tr("it would be larger than 4 GB; choose a lower depth, or PNG"));
    exif.main.setNumbers(tag::StripOffsets, TiffField::Long, offsets);

    QByteArray file = exif.toBytes();
    file.reserve(qsizetype(end));
    for (Result<QByteArray> &strip : strips)
        file.append(std::exchange(*strip, {}));
    return Encoded{file};
}

} // namespace pixkiln
