#include "formats/codecs/raw.h"

#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"

#include <libraw/libraw.h>

#include <ctime>

namespace pixkiln {
namespace {

/// Adds what LibRaw has found and `exif` lacks. Some raw files have no EXIF, and others keep the ISO in a private
/// field.
void addEssentials(Exif &exif, const libraw_data_t &data)
{
    if (!exif.main.contains(tag::Make)) {
        exif.main.setText(tag::Make, data.idata.make);
        exif.main.setText(tag::Model, data.idata.model);
        if (data.other.timestamp > 0) {
            // LibRaw took the camera's clock for local time, so the C library must undo that.
            std::array<char, 32> text{};
            std::strftime(text.data(), text.size(), "%Y:%m:%d %H:%M:%S", std::localtime(&data.other.timestamp));
            exif.photo.setText(tag::DateTimeOriginal, text.data());
        }
    }
    const auto lacks = [&](quint16 id) { return !exif.photo.contains(id) && !exif.main.contains(id); };
    for (const auto &[id, value] :
         {std::pair(tag::ExposureTime, data.other.shutter), std::pair(tag::FNumber, data.other.aperture),
          std::pair(tag::FocalLength, data.other.focal_len)}) {
        if (value > 0 && lacks(id))
            exif.photo.setFraction(id, value);
    }
    if (data.other.iso_speed > 0 && lacks(tag::Iso))
        exif.photo.setNumbers(tag::Iso, TiffField::Short, {quint64(std::min(data.other.iso_speed, 65535.f))});
}

Metadata metadataOf(QByteArrayView bytes, const libraw_data_t &data)
{
    // Fujifilm's files start with a JPEG file, whose EXIF describes the shot.
    const qsizetype embedded = bytes.startsWith("FUJIFILM") ? bytes.indexOf("Exif") : -1;
    Exif exif = Exif::read(embedded < 0 ? bytes : skipExifPrefix(bytes.sliced(embedded)));
    addEssentials(exif, data);
    const QString lens = QString::fromUtf8(*data.lens.Lens ? data.lens.Lens : data.lens.makernotes.Lens).trimmed();
    if (exif.photo.text(tag::LensModel).isEmpty() && !lens.isEmpty())
        exif.photo.setText(tag::LensModel, lens);
    Metadata metadata{.exif = exif.toBytes(), .xmp = copyBytes(data.idata.xmpdata, data.idata.xmplen)};
    if (auto reader = TiffReader::open(bytes))
        metadata.iptc = iptcRecords(reader->directory(reader->firstOffset()).bytes(tag::Iptc));
    return metadata;
}

/// Converts LibRaw's flip code to an EXIF orientation.
int orientationOf(int flip)
{
    return std::array{1, 2, 4, 3, 5, 8, 6, 7}[flip & 7];
}

/// Decodes the camera's embedded preview, if there is one.
std::optional<Decoded> preview(LibRaw &raw, const DecodeRequest &request)
{
    const libraw_thumbnail_t &thumbnail = raw.imgdata.thumbnail;
    if (raw.unpack_thumb() != LIBRAW_SUCCESS)
        return {};
    const QByteArrayView bytes(thumbnail.thumb, thumbnail.tlength);
    Result<Decoded> decoded = fail(Error());
    if (thumbnail.tformat == LIBRAW_THUMBNAIL_JPEG) {
        decoded = decodeJpeg({.bytes = bytes, .enoughSide = request.enoughSide});
    } else if (thumbnail.tformat == LIBRAW_THUMBNAIL_BITMAP && thumbnail.tcolors == 3) {
        const QByteArray header = QString("P6 %1 %2 255 ").arg(thumbnail.twidth).arg(thumbnail.theight).toLatin1();
        decoded = decodeNetpbm({.bytes = header + bytes.toByteArray()});
    }
    if (!decoded)
        return {};
    decoded->companions.clear(); // They point into memory that LibRaw is about to free.
    decoded->orientation = orientationOf(raw.imgdata.sizes.flip);
    return std::move(*decoded);
}

} // namespace

Result<> checkedRaw(int code)
{
    switch (code) {
    case LIBRAW_SUCCESS: return {};
    case LIBRAW_IO_ERROR: return fail(Error::Kind::Truncated, {});
    case LIBRAW_TOO_BIG:
    case LIBRAW_UNSUFFICIENT_MEMORY: return fail(Error::Kind::Limit, libraw_strerror(code));
    case LIBRAW_FILE_UNSUPPORTED: return fail(Error::Kind::Unsupported, libraw_strerror(code));
    default: return fail(Error::Kind::Damaged, libraw_strerror(code));
    }
}

Result<> unpackRaw(LibRaw &raw, QByteArrayView bytes)
{
    if (tiffEndsEarly(bytes))
        return fail(Error::Kind::Truncated, {});
    PK_CHECK(checkedRaw(raw.unpack()));
    return checkedRaw(raw.error_count() > 0 ? LIBRAW_DATA_ERROR : LIBRAW_SUCCESS);
}

Result<Image> developedImage(LibRaw &raw)
{
    PK_CHECK(checkedRaw(raw.dcraw_process()));
    int width = 0, height = 0, channels = 0, bits = 0;
    raw.get_mem_image_format(&width, &height, &channels, &bits);
    Result<Image> image = Image::create({width, height}, Depth::Bits16);
    PK_CHECK(image);
    // LibRaw writes each row without alpha at the start of the image's row. It is then copied out and unpacked to four
    // channels.
    PK_CHECK(checkedRaw(raw.copy_mem_image(image->row(0), int(image->stride()), 0)));
    forEachBand(*image, [&](int top, int bottom) {
        std::vector<uchar> packed;
        for (int y = top; y < bottom; ++y) {
            packed.assign(image->row(y), image->row(y) + image->stride());
            unpackRow(packed.data(), channels, *image, y);
        }
    });
    return image;
}

Result<Decoded> decodeRaw(const DecodeRequest &request)
{
    const auto raw = std::make_unique<LibRaw>();
    libraw_output_params_t &settings = raw->imgdata.params;
    settings.use_camera_wb = 1;
    settings.no_auto_bright = 1; // Shots with the same exposure get the same brightness.
    settings.output_bps = 16;
    settings.gamm[0] = 1 / 2.4; // The sRGB curve. The primaries are sRGB's by default.
    settings.gamm[1] = 12.92;
    settings.half_size = request.enoughSide > 0;
    raw->set_dataerror_handler([](void *, const char *, auto) {}, nullptr);
    PK_CHECK(checkedRaw(raw->open_buffer(const_cast<char *>(request.bytes.data()), request.bytes.size())));

    Decoded decoded;
    decoded.orientation = 1; // LibRaw applies the rotation.
    const libraw_image_sizes_t &sizes = raw->imgdata.sizes;
    PK_CHECK(decoded.setSize(sizes.width, sizes.height));
    decoded.metadata = metadataOf(request.bytes, raw->imgdata);
    decoded.space = ColorSpace(); // Whatever the camera was set to for its JPEG files.
    decoded.metadata.isRaw = true;
    if (request.keepsSensorData) {
        decoded.orientation = orientationOf(sizes.flip);
        PK_CHECK(decodeSensorData(*raw, request, decoded));
        return decoded;
    }
    if (request.enoughSide > 0) {
        std::optional<Decoded> small = preview(*raw, request);
        if (small
            && (request.wantsPreview || std::max(small->size.width(), small->size.height()) >= request.enoughSide))
            return std::move(*small);
    }
    if (request.headerOnly) {
        PK_CHECK(checkedRaw(raw->adjust_sizes_info_only()));
        PK_CHECK(decoded.setSize(sizes.iwidth, sizes.iheight));
        return decoded;
    }

    PK_CHECK(unpackRaw(*raw, request.bytes));
    PK_TRY(image, developedImage(*raw));
    decoded.image = image;
    decoded.size = image.size();
    return decoded;
}

} // namespace pixkiln
