#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/codecs/heifboxes.h"
#include "formats/meta/exif.h"
#include "formats/meta/exported.h"
#include "platform/packages.h"

#include <QThread>

#include <libheif/heif.h>

// HEIC and AVIF: one container with two codecs.

namespace pixkiln {
namespace {

template <auto release>
struct Releaser {
    void operator()(auto *object) const { release(object); }
};
using Context = std::unique_ptr<heif_context, Releaser<heif_context_free>>;
using ImageHandle = std::unique_ptr<heif_image_handle, Releaser<heif_image_handle_release>>;
using Pixels = std::unique_ptr<heif_image, Releaser<heif_image_release>>;
using Nclx = std::unique_ptr<heif_color_profile_nclx, Releaser<heif_nclx_color_profile_free>>;

Result<> checked(const heif_error &error)
{
    if (error.code == heif_error_Ok)
        return {};
    return fail(error.code == heif_error_Memory_allocation_error ? Error::Kind::Limit
                : error.code == heif_error_Unsupported_feature   ? Error::Kind::Unsupported
                                                                 : Error::Kind::Damaged,
                QString::fromUtf8(error.message).simplified());
}

/// libheif's codecs are plugins, which many systems package separately.
tl::unexpected<Error> missingCodec(const QString &codec, Software software)
{
    return fail(Error::Kind::Unsupported,
                Text::tr("this system has no %1; install the package %2").arg(codec, packageFor(software)));
}

/// The bytes must outlive the context.
Result<Context> openFile(QByteArrayView bytes)
{
    Context context(heif_context_alloc());
    heif_context_set_maximum_image_size_limit(context.get(), limits::pictureSide);
    PK_CHECK(checked(heif_context_read_from_memory_without_copy(context.get(), bytes.data(), bytes.size(), nullptr)));
    return context;
}

/// Null if the picture has none.
ImageHandle thumbnailOf(const heif_image_handle *picture)
{
    heif_item_id id = 0;
    heif_image_handle *thumbnail = nullptr;
    if (heif_image_handle_get_list_of_thumbnail_IDs(picture, &id, 1) == 1)
        heif_image_handle_get_thumbnail(picture, id, &thumbnail);
    return ImageHandle(thumbnail);
}

bool isAvif(QByteArrayView bytes)
{
    const auto *data = reinterpret_cast<const uint8_t *>(bytes.data());
    const int size = int(std::min<qsizetype>(bytes.size(), 4096));
    return heif_has_compatible_brand(data, size, "avif") == 1 || heif_has_compatible_brand(data, size, "avis") == 1;
}

Metadata metadataOf(const heif_image_handle *handle)
{
    std::array<heif_item_id, 16> ids{};
    const int count = heif_image_handle_get_list_of_metadata_block_IDs(handle, nullptr, ids.data(), ids.size());
    Metadata metadata;
    for (const heif_item_id id : std::span(ids).first(count)) {
        QByteArray content(qsizetype(heif_image_handle_get_metadata_size(handle, id)), 0);
        if (!checked(heif_image_handle_get_metadata(handle, id, content.data())))
            continue;
        if (qstrcmp(heif_image_handle_get_metadata_type(handle, id), "Exif") == 0)
            metadata.exif = skipExifPrefix(content).toByteArray();
        else if (qstrcmp(heif_image_handle_get_metadata_content_type(handle, id), "application/rdf+xml") == 0)
            metadata.xmp = content;
    }
    return metadata;
}

/// Reads the color description, which is either an ICC profile or video code points (nclx).
void readColor(const heif_image_handle *handle, const heif_image *pixels, Decoded &decoded)
{
    decoded.icc.resize(qsizetype(heif_image_handle_get_raw_color_profile_size(handle)));
    if (!decoded.icc.isEmpty() && checked(heif_image_handle_get_raw_color_profile(handle, decoded.icc.data())))
        return;
    heif_color_profile_nclx *found = nullptr;
    if (!checked(heif_image_handle_get_nclx_color_profile(handle, &found))
        && !checked(heif_image_get_nclx_color_profile(pixels, &found)))
        return;
    const Nclx nclx(found);
    if (nclx->color_primaries != heif_color_primaries_unspecified
        || nclx->transfer_characteristics != heif_transfer_characteristic_unspecified)
        decoded.setCodePoints({nclx->color_primaries, nclx->transfer_characteristics});
}

heif_chroma layout(bool deep, bool hasAlpha)
{
    if (deep)
        return hasAlpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE;
    return hasAlpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
}

/// Rescales samples stored in 16-bit words from `fromBits` to `toBits` of precision.
void rescale(uchar *row, qsizetype count, int fromBits, int toBits)
{
    const quint32 from = (1u << fromBits) - 1, to = (1u << toBits) - 1;
    for (quint16 &sample : std::span(reinterpret_cast<quint16 *>(row), size_t(count)))
        sample = quint16((std::min<quint32>(sample, from) * to + from / 2) / from);
}

Nclx codePoints(const EncodeRequest &request)
{
    Nclx nclx(heif_nclx_color_profile_alloc());
    const bool tagged = !request.icc.isEmpty();
    nclx->color_primaries = tagged ? heif_color_primaries_unspecified : heif_color_primaries_ITU_R_BT_709_5;
    nclx->transfer_characteristics =
        tagged ? heif_transfer_characteristic_unspecified : heif_transfer_characteristic_IEC_61966_2_1;
    if (request.hdr.isHdr()) {
        nclx->color_primaries = heif_color_primaries(request.hdr.primaries);
        nclx->transfer_characteristics = heif_transfer_characteristics(request.hdr.transfer);
    }
    nclx->matrix_coefficients = request.isLossless() && !request.isGray ? heif_matrix_coefficients_RGB_GBR
                                                                        : heif_matrix_coefficients_ITU_R_BT_601_6;
    nclx->full_range_flag = 1;
    return nclx;
}

/// Lossless mode stores green, blue and red in the Y, Cb and Cr planes. We fill those planes ourselves, since libheif's
/// own conversion would round the values.
Result<Pixels> toHeifImage(const EncodeRequest &request, int bits, const heif_color_profile_nclx *nclx)
{
    const Image &image = request.image;
    const bool asCoded = request.isLossless() || request.isGray;
    const std::array channels = asCoded
                                    ? std::array{heif_channel_Cr, heif_channel_Y, heif_channel_Cb, heif_channel_Alpha}
                                    : std::array{heif_channel_R, heif_channel_G, heif_channel_B, heif_channel_Alpha};
    heif_image *created = nullptr;
    PK_CHECK(checked(heif_image_create(image.width(), image.height(),
                                       request.isGray ? heif_colorspace_monochrome
                                       : asCoded      ? heif_colorspace_YCbCr
                                                      : heif_colorspace_RGB,
                                       request.isGray ? heif_chroma_monochrome : heif_chroma_444, &created)));
    Pixels pixels(created);
    const size_t size = bytesPerSample(image.depth());
    for (int index = 0; index < 3 + request.hasAlpha(); ++index) {
        if (request.isGray && (index == 0 || index == 2))
            continue;
        PK_CHECK(checked(heif_image_add_plane(created, channels[index], image.width(), image.height(), bits)));
        int stride = 0;
        uchar *row = heif_image_get_plane(created, channels[index], &stride);
        const size_t place = image.depth() == Depth::Bits8 && index < 3 ? 2 - index : index;
        for (int y = 0; y < image.height(); ++y, row += stride) {
            const uchar *samples = image.row(y) + place * size;
            for (size_t x = 0; x < size_t(image.width()); ++x)
                std::copy_n(samples + 4 * x * size, size, row + x * size);
            if (bits > 8)
                rescale(row, image.width(), 16, bits);
        }
    }
    PK_CHECK(checked(heif_image_set_nclx_color_profile(created, nclx)));
    if (!request.icc.isEmpty())
        PK_CHECK(checked(heif_image_set_raw_color_profile(created, "prof", request.icc.data(), request.icc.size())));
    return pixels;
}

Result<ImageHandle> compress(heif_context *context, const EncodeRequest &request, int bits)
{
    if (!heif_have_encoder_for_format(heif_compression_AV1))
        return missingCodec(Text::tr("AVIF encoder"), Software::AvifEncoder);
    heif_encoder *found = nullptr;
    PK_CHECK(checked(heif_context_get_encoder_for_format(context, heif_compression_AV1, &found)));
    const std::unique_ptr<heif_encoder, Releaser<heif_encoder_release>> encoder(found);
    constexpr int fullColorQuality = 90, speed = 8;
    PK_CHECK(checked(heif_encoder_set_lossy_quality(found, request.quality)));
    PK_CHECK(checked(heif_encoder_set_lossless(found, request.isLossless())));
    // Not every encoder has these parameters, so failures are ignored.
    heif_encoder_set_parameter_string(found, "chroma", request.quality >= fullColorQuality ? "444" : "420");
    heif_encoder_set_parameter_integer(found, "speed", speed);
    heif_encoder_set_parameter_integer(found, "threads", std::clamp(QThread::idealThreadCount(), 2, 16));

    const Nclx nclx = codePoints(request);
    PK_TRY(pixels, toHeifImage(request, bits, nclx.get()));
    const std::unique_ptr<heif_encoding_options, Releaser<heif_encoding_options_free>> options(
        heif_encoding_options_alloc());
    options->output_nclx_profile = nclx.get();
    options->save_two_colr_boxes_when_ICC_and_nclx_available = 1;
    options->macOS_compatibility_workaround_no_nclx_profile = 0;

    heif_image_handle *handle = nullptr;
    PK_CHECK(checked(heif_context_encode_image(context, pixels.get(), found, options.get(), &handle)));
    return ImageHandle(handle);
}

} // namespace

Result<Decoded> decodeHeif(const DecodeRequest &request)
{
    if (heifEndsEarly(request.bytes))
        return fail(Error::Kind::Truncated, {});
    Result<Context> opened = openFile(request.bytes);
    const QByteArray simplified = opened ? QByteArray() : withSingleReferences(request.bytes);
    PK_TRY(context, simplified.isEmpty() ? std::move(opened) : openFile(simplified));
    heif_image_handle *primary = nullptr;
    PK_CHECK(checked(heif_context_get_primary_image_handle(context.get(), &primary)));
    const ImageHandle handle(primary);

    Decoded decoded;
    decoded.orientation = 1; // libheif applies the container's rotation, which overrides EXIF's.
    PK_CHECK(decoded.setSize(heif_image_handle_get_width(primary), heif_image_handle_get_height(primary)));
    decoded.metadata = metadataOf(primary);
    const ImageHandle thumbnail = request.wantsPreview ? thumbnailOf(primary) : nullptr;
    if (thumbnail)
        primary = thumbnail.get();
    else if (request.headerOnly)
        return decoded;
    decoded.hasAlpha = heif_image_handle_has_alpha_channel(primary);
    decoded.premultiplied = decoded.hasAlpha && heif_image_handle_is_premultiplied_alpha(primary);
    decoded.hasMorePictures =
        heif_context_get_number_of_top_level_images(context.get()) > 1 || request.bytes.sliced(8).startsWith("avis");

    const bool deep = heif_image_handle_get_luma_bits_per_pixel(primary) > 8;
    if (isAvif(request.bytes) && !heif_have_decoder_for_format(heif_compression_AV1))
        return missingCodec(Text::tr("AVIF decoder"), Software::AvifDecoder);
    if (!isAvif(request.bytes) && !heif_have_decoder_for_format(heif_compression_HEVC))
        return missingCodec(Text::tr("HEIC decoder"), Software::HeicDecoder);
    heif_image *result = nullptr;
    PK_CHECK(
        checked(heif_decode_image(primary, &result, heif_colorspace_RGB, layout(deep, decoded.hasAlpha), nullptr)));
    const Pixels pixels(result);
    readColor(primary, result, decoded);
    PK_CHECK(decoded.setSize(heif_image_get_width(result, heif_channel_interleaved),
                             heif_image_get_height(result, heif_channel_interleaved)));
    PK_CHECK(decoded.allocate(request, deep ? Depth::Bits16 : Depth::Bits8));

    const int channels = decoded.hasAlpha ? 4 : 3;
    const int bits = std::clamp(heif_image_get_bits_per_pixel_range(result, heif_channel_interleaved), 8, 16);
    int stride = 0;
    uchar *plane = heif_image_get_plane(result, heif_channel_interleaved, &stride);
    forEachBand(decoded.image, [&](int top, int bottom) {
        for (qsizetype y = top; y < bottom; ++y) {
            if (deep)
                rescale(plane + y * stride, decoded.size.width() * channels, bits, 16);
            unpackRow(plane + y * stride, channels, decoded.image, int(y));
        }
    });
    // Before 1.17, libheif does not tell whether a picture has chroma.
    if (isNeutral(decoded.image, 0))
        decoded.model = ColorModel::Gray;
    return decoded;
}

Result<Encoded> encodeAvif(const EncodeRequest &request)
{
    Encoded encoded;
    // With 10 bits, libheif 1.15 chooses a profile of AV1 that the encoder aborts on.
    const bool hasTenBits = heif_get_version_number() >= 0x01110000; // 1.17
    const int bits = request.image.depth() == Depth::Bits8 ? 8 : hasTenBits && !request.isLossless() ? 10 : 12;
    if (bits > 8 && request.isLossless())
        encoded.notices.append(Text::tr("AVIF holds at most 12 bits a channel, so the values were rounded"));
    const Context context(heif_context_alloc());
    PK_TRY(handle, compress(context.get(), request, bits));

    if (const QByteArray exif = exifWithIptc(request.metadata); !exif.isEmpty())
        PK_CHECK(checked(heif_context_add_exif_metadata(context.get(), handle.get(), exif.data(), int(exif.size()))));
    if (const QByteArray &xmp = request.metadata.xmp; !xmp.isEmpty())
        PK_CHECK(checked(heif_context_add_XMP_metadata(context.get(), handle.get(), xmp.data(), int(xmp.size()))));
    heif_writer writer{1, [](heif_context *, const void *data, size_t size, void *file) {
                           static_cast<QByteArray *>(file)->append(static_cast<const char *>(data), qsizetype(size));
                           return heif_error{heif_error_Ok, heif_suberror_Unspecified, ""};
                       }};
    PK_CHECK(checked(heif_context_write(context.get(), &writer, &encoded.bytes)));
    return encoded;
}

} // namespace pixkiln
