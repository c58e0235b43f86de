#include "core/base/text.h"
#include "formats/codecs/jpeg.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"
#include "formats/meta/xmp.h"

#include <QCryptographicHash>
#include <QScopeGuard>
#include <QtEndian>

// Bands of rows are compressed on all cores, each as a separate JPEG file with the standard Huffman tables. A restart
// marker resets the decoder just as the start of a file does. So the first band's header, followed by the data of all
// bands with restart markers between them, forms one ordinary baseline file.

namespace pixkiln {
namespace {

constexpr qsizetype segmentBytes = 65533;
/// If the EXIF data does not fit in a segment, fields larger than this are dropped first.
constexpr qsizetype largeField = 4096;
/// A multiple of 16, which is the height of a row of blocks with chroma subsampling, and of two rows without.
constexpr int bandRows = 64;
/// At this quality and above, chroma is not subsampled.
constexpr int fullColorQuality = 90;

struct Segment {
    int marker;
    QByteArray content;
};

template <size_t size>
QByteArray withZero(const char (&prefix)[size])
{
    return {prefix, qsizetype(size)};
}

void addExif(QByteArray bytes, QList<Segment> &segments, QStringList &notices)
{
    const auto fits = [&] { return bytes.size() + qsizetype(sizeof jpeg::exifPrefix) <= segmentBytes; };
    if (!fits()) {
        Exif exif = Exif::read(bytes);
        for (TiffDirectory *directory : {&exif.main, &exif.photo, &exif.gps})
            std::erase_if(directory->fields, [](const auto &field) { return field.second.bytes.size() > largeField; });
        bytes = exif.toBytes();
        notices.append(
            fits() ? Text::tr(
                "the largest EXIF fields, such as the maker note, do not fit in a JPEG file, and were left out")
                   : Text::tr("the EXIF metadata does not fit in a JPEG file, and was left out"));
    }
    if (!bytes.isEmpty() && fits())
        segments.append({jpeg::exifMarker, withZero(jpeg::exifPrefix) + bytes});
}

void addXmp(const QByteArray &packet, QList<Segment> &segments)
{
    if (packet.isEmpty())
        return;
    if (packet.size() + qsizetype(sizeof jpeg::xmpPrefix) <= segmentBytes) {
        segments.append({jpeg::xmpMarker, withZero(jpeg::xmpPrefix) + packet});
        return;
    }
    const QByteArray digest = QCryptographicHash::hash(packet, QCryptographicHash::Md5).toHex().toUpper();
    segments.append({jpeg::xmpMarker, withZero(jpeg::xmpPrefix) + xmpNaming(digest)});
    constexpr qsizetype partBytes = segmentBytes - sizeof jpeg::xmpExtensionPrefix - jpeg::xmpExtensionHeader;
    for (qsizetype offset = 0; offset < packet.size(); offset += partBytes) {
        const std::array place{qToBigEndian(quint32(packet.size())), qToBigEndian(quint32(offset))};
        segments.append({jpeg::xmpMarker, withZero(jpeg::xmpExtensionPrefix) + digest
                                              + copyBytes(place.data(), sizeof place) + packet.mid(offset, partBytes)});
    }
}

void addIptc(const QByteArray &records, QList<Segment> &segments)
{
    const QByteArray resources = records.isEmpty() ? QByteArray() : photoshopResources(records);
    constexpr qsizetype partBytes = segmentBytes - sizeof jpeg::photoshopPrefix;
    for (qsizetype offset = 0; offset < resources.size(); offset += partBytes)
        segments.append({jpeg::photoshopMarker, withZero(jpeg::photoshopPrefix) + resources.mid(offset, partBytes)});
}

/// Collects libjpeg's output in a QByteArray.
struct Destination : jpeg_destination_mgr {
    Destination() : jpeg_destination_mgr()
    {
        init_destination = [](j_compress_ptr info) { static_cast<Destination *>(info->dest)->grow(); };
        empty_output_buffer = [](j_compress_ptr info) -> boolean {
            static_cast<Destination *>(info->dest)->grow();
            return TRUE;
        };
        term_destination = [](j_compress_ptr info) {
            auto *self = static_cast<Destination *>(info->dest);
            self->bytes.chop(qsizetype(self->free_in_buffer));
        };
    }

    void grow()
    {
        const qsizetype used = bytes.size();
        bytes.resize(std::max<qsizetype>(2 * used, 1 << 16));
        next_output_byte = reinterpret_cast<JOCTET *>(bytes.data() + used);
        free_in_buffer = size_t(bytes.size() - used);
    }

    QByteArray bytes;
};

void configure(jpeg_compress_struct &info, const EncodeRequest &request, int rows)
{
    info.image_width = request.image.width();
    info.image_height = rows;
    info.input_components = 4;
    info.in_color_space = JCS_EXT_BGRA;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, request.quality, TRUE);
    if (request.isGray)
        jpeg_set_colorspace(&info, JCS_GRAYSCALE);
    const int sampling = request.isGray || request.quality >= fullColorQuality ? 1 : 2;
    info.comp_info[0].h_samp_factor = info.comp_info[0].v_samp_factor = sampling;
    info.restart_in_rows = bandRows / (DCTSIZE * sampling);
    if (request.metadata.pixelsPerInchX >= 1 && request.metadata.pixelsPerInchY >= 1) {
        info.density_unit = 1;
        info.X_density = UINT16(std::lround(std::min(request.metadata.pixelsPerInchX, 65535.)));
        info.Y_density = UINT16(std::lround(std::min(request.metadata.pixelsPerInchY, 65535.)));
    }
}

Result<QByteArray> compressBand(const EncodeRequest &request, int top, int bottom, const QList<Segment> &segments)
{
    jpeg::Errors errors;
    Destination destination;
    jpeg_compress_struct info{};
    info.err = &errors;
    const auto cleanUp = qScopeGuard([&] { jpeg_destroy_compress(&info); });
    std::array<JSAMPROW, bandRows> rows{};
    for (int y = top; y < bottom; ++y)
        rows[y - top] = const_cast<uchar *>(request.image.row(y));

    if (!callWithSetjmp(errors.escape, [&] {
            jpeg_create_compress(&info);
            info.dest = &destination;
            configure(info, request, bottom - top);
            jpeg_start_compress(&info, TRUE);
            if (top == 0) {
                for (const Segment &segment : segments)
                    jpeg_write_marker(&info, segment.marker, unsignedData(segment.content),
                                      unsigned(segment.content.size()));
                if (!request.icc.isEmpty())
                    jpeg_write_icc_profile(&info, unsignedData(request.icc), unsigned(request.icc.size()));
            }
            jpeg_write_scanlines(&info, rows.data(), bottom - top);
            jpeg_finish_compress(&info);
        }))
        return fail(Error::Kind::Unsupported, QString::fromLatin1(errors.text.data()));
    return destination.bytes;
}

qsizetype segmentEnd(const QByteArray &file, qsizetype start)
{
    return start + 2 + qFromBigEndian<quint16>(file.constData() + start + 2);
}

/// Where the first segment with `marker` starts, in a file that libjpeg wrote.
qsizetype findSegment(const QByteArray &file, uchar marker)
{
    qsizetype start = 2;
    while (uchar(file[start + 1]) != marker)
        start = segmentEnd(file, start);
    return start;
}

} // namespace

Result<Encoded> encodeJpeg(const EncodeRequest &request)
{
    Encoded encoded;
    QList<Segment> segments;
    addExif(request.metadata.exif, segments, encoded.notices);
    addXmp(request.metadata.xmp, segments);
    addIptc(request.metadata.iptc, segments);
    for (const TextEntry &comment : request.metadata.texts) {
        for (qsizetype offset = 0; offset < comment.text.size(); offset += segmentBytes)
            segments.append({JPEG_COM, comment.text.mid(offset, segmentBytes)});
    }

    const int height = request.image.height();
    std::vector<Result<QByteArray>> bands((height + bandRows - 1) / bandRows);
    forEachBand(height, bandRows,
                [&](int top, int bottom) { bands[top / bandRows] = compressBand(request, top, bottom, segments); });
    qsizetype total = 0;
    for (const Result<QByteArray> &band : bands) {
        PK_CHECK(band);
        total += band->size();
    }

    constexpr uchar frameMarker = 0xc0, scanMarker = 0xda;
    constexpr qsizetype heightInFrame = 5;
    QByteArray &file = encoded.bytes;
    file.reserve(total);
    for (size_t index = 0; index < bands.size(); ++index) {
        const QByteArray &band = *bands[index];
        file.append(QByteArrayView(band).sliced(index == 0 ? 0 : segmentEnd(band, findSegment(band, scanMarker))));
        if (index + 1 < bands.size())
            file.back() = char(JPEG_RST0 + index % 8); // Replaces the band's end-of-image marker.
    }
    qToBigEndian(quint16(height), file.data() + findSegment(file, frameMarker) + heightInFrame);
    return encoded;
}

} // namespace pixkiln
