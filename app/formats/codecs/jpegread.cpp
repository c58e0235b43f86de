#include "core/base/text.h"
#include "formats/codecs/gainmap.h"
#include "formats/codecs/jpeg.h"
#include "formats/meta/exif.h"
#include "formats/meta/iptc.h"
#include "formats/meta/xmp.h"

#include <QScopeGuard>

#include <jerror.h>

namespace pixkiln {
namespace {

bool hasAllRows(const jpeg_decompress_struct &info)
{
    return info.output_height > 0 && info.output_scanline == info.output_height;
}

/// Whether every component has had a scan and, in a progressive file, every bit of every coefficient has.
bool hasAllScans(const jpeg_decompress_struct &info)
{
    for (int component = 0; component < info.num_components; ++component) {
        if (!info.comp_info[component].quant_table
            || (info.coef_bits && std::ranges::count(info.coef_bits[component], 0) < DCTSIZE2))
            return false;
    }
    return true;
}

/// libjpeg only warns about a truncated or corrupt file, and invents the missing pixels. This handler catches those
/// warnings.
struct Warnings : jpeg::Errors {
    explicit Warnings(const DecodeRequest &decoding) : request(decoding) { emit_message = handle; }

    static void handle(j_common_ptr info, int level)
    {
        auto &self = *static_cast<Warnings *>(info->err);
        const auto &file = *reinterpret_cast<j_decompress_ptr>(info);
        if (level >= 0 || self.truncated)
            return;
        switch (self.msg_code) {
        case JWRN_JPEG_EOF:
            // libjpeg goes on as if an end marker followed. If only that is missing, no block runs into it.
            self.hasEnded = true;
            if (file.input_scan_number == 0 || (file.arith_code && !hasAllRows(file)))
                self.noteTruncation(info);
            break;
        case JWRN_HIT_MARKER:
        case JWRN_MUST_RESYNC: self.hasEnded ? self.noteTruncation(info) : self.error_exit(info); break;
        case JWRN_HUFF_BAD_CODE:
        case JWRN_ARITH_BAD_CODE:
        case JWRN_BOGUS_PROGRESSION: self.error_exit(info); break;
        case JWRN_EXTRANEOUS_DATA:
            // Without an end marker, what a phone appends to the picture looks like data left over.
            if (self.hasEnded || (hasAllRows(file) && self.msg_parm.i[1] != JPEG_EOI))
                break;
            self.strayBytes |= self.skippedPixelData(file);
            if (self.strayBytes && self.request.refuseDoubtful)
                self.error_exit(info);
            break;
        case JWRN_BOGUS_ICC: self.badProfile = true; break;
        default: break;
        }
    }

    void noteTruncation(j_common_ptr info)
    {
        truncated = true;
        if (!request.acceptTruncated)
            error_exit(info);
    }

    /// Whether the bytes that were just skipped are pixel data, rather than the padding that some cameras leave.
    bool skippedPixelData(const jpeg_decompress_struct &info) const
    {
        constexpr int harmless = 8;
        const auto *end = reinterpret_cast<const char *>(info.src->next_input_byte);
        const qsizetype count = std::min<qsizetype>(msg_parm.i[0], end - request.bytes.data());
        return info.input_scan_number > 0 && count > harmless && std::count(end - count, end, '\0') < count - harmless;
    }

    Error error() const
    {
        const bool unsupported = msg_code == JERR_BAD_PRECISION || msg_code == JERR_SOF_UNSUPPORTED;
        const bool tooLarge = msg_code == JERR_IMAGE_TOO_BIG || msg_code == JERR_OUT_OF_MEMORY;
        return {truncated || hasEnded ? Error::Kind::Truncated
                : unsupported         ? Error::Kind::Unsupported
                : tooLarge            ? Error::Kind::Limit
                                      : Error::Kind::Damaged,
                QString::fromLatin1(text.data())};
    }

    const DecodeRequest &request;
    bool hasEnded = false, truncated = false, strayBytes = false, badProfile = false;
};

void readMetadata(const jpeg_decompress_struct &info, QByteArrayView file, Decoded &decoded)
{
    Metadata &metadata = decoded.metadata;
    QByteArray xmpExtension, photoshop;
    for (jpeg_saved_marker_ptr marker = info.marker_list; marker; marker = marker->next) {
        QByteArrayView content(marker->data, marker->data_length);
        const auto skips = [&](const auto &prefix, qsizetype more = 0) {
            const qsizetype size = sizeof prefix;
            if (!content.startsWith(QByteArrayView(prefix, size)) || content.size() < size + more)
                return false;
            content = content.sliced(size + more);
            return true;
        };
        if (marker->marker == JPEG_COM)
            decoded.addComment(content);
        else if (metadata.exif.isEmpty() && content.startsWith("Exif"))
            metadata.exif = skipExifPrefix(content).toByteArray();
        else if (metadata.xmp.isEmpty() && skips(jpeg::xmpPrefix))
            metadata.xmp = content.toByteArray();
        else if (skips(jpeg::xmpExtensionPrefix, jpeg::xmpExtensionHeader))
            xmpExtension.append(content);
        else if (skips(jpeg::photoshopPrefix))
            photoshop.append(content);
        else if (decoded.companions.isEmpty() && skips(jpeg::mpfPrefix))
            decoded.companions = companionsIn(file, content);
    }
    metadata.xmp = mergedXmp(metadata.xmp, xmpExtension);
    metadata.iptc = iptcRecords(photoshop);
    const double perUnit = info.density_unit == 1 ? 1 : info.density_unit == 2 ? 2.54 : 0;
    metadata.pixelsPerInchX = info.X_density * perUnit;
    metadata.pixelsPerInchY = info.Y_density * perUnit;
}

void readRows(jpeg_decompress_struct &info, Image &image)
{
    jpeg_start_decompress(&info);
    while (info.output_scanline < info.output_height) {
        std::array<JSAMPROW, 16> rows{};
        const JDIMENSION count = std::min(JDIMENSION(rows.size()), info.output_height - info.output_scanline);
        for (JDIMENSION index = 0; index < count; ++index)
            rows[index] = image.row(int(info.output_scanline + index));
        jpeg_read_scanlines(&info, rows.data(), count);
    }
}

} // namespace

Result<Decoded> decodeJpeg(const DecodeRequest &request)
{
    Warnings errors(request);
    jpeg_decompress_struct info{};
    info.err = &errors;
    JOCTET *icc = nullptr;
    unsigned iccSize = 0;
    const auto cleanUp = qScopeGuard([&] {
        jpeg_destroy_decompress(&info);
        std::free(icc);
    });

    Decoded decoded;
    if (!callWithSetjmp(errors.escape, [&] {
            jpeg_create_decompress(&info);
            jpeg_mem_src(&info, unsignedData(request.bytes), request.bytes.size());
            for (const int marker : {jpeg::exifMarker, jpeg::iccMarker, jpeg::photoshopMarker, JPEG_COM})
                jpeg_save_markers(&info, marker, 0xffff);
            jpeg_read_header(&info, TRUE);
            jpeg_read_icc_profile(&info, &icc, &iccSize);
        }))
        return fail(errors.error());
    PK_CHECK(decoded.setSize(info.image_width, info.image_height));
    readMetadata(info, request.bytes, decoded);
    if (request.headerOnly)
        return decoded;

    decoded.icc = copyBytes(icc, iccSize);
    decoded.model = info.num_components == 4   ? ColorModel::Cmyk
                    : info.num_components == 1 ? ColorModel::Gray
                                               : ColorModel::Rgb;
    info.out_color_space = decoded.model == ColorModel::Cmyk ? JCS_CMYK : JCS_EXT_BGRA;
    const int longSide = std::max(decoded.size.width(), decoded.size.height());
    for (int divisor = 2; divisor <= 8 && request.enoughSide > 0 && longSide / divisor >= request.enoughSide;
         divisor *= 2)
        info.scale_denom = divisor;
    if (!callWithSetjmp(errors.escape, [&] { jpeg_calc_output_dimensions(&info); }))
        return fail(errors.error());
    PK_CHECK(decoded.allocate(request, Depth::Bits8, QSize(int(info.output_width), int(info.output_height))));
    if (!callWithSetjmp(errors.escape, [&] { readRows(info, decoded.image); }))
        return fail(errors.error());
    errors.truncated |= errors.hasEnded && !hasAllScans(info);
    if (errors.truncated && !request.acceptTruncated)
        return fail(errors.error());
    // Every pixel is there now. The rest matters only if it shows that some were decoded from the wrong data.
    if (!callWithSetjmp(errors.escape, [&] { jpeg_finish_decompress(&info); }) && errors.strayBytes
        && request.refuseDoubtful)
        return fail(errors.error());

    if (decoded.model == ColorModel::Cmyk && info.saw_Adobe_marker) {
        // Adobe's programs store CMYK inverted.
        uchar *samples = decoded.image.row(0);
        std::transform(samples, samples + decoded.image.stride() * decoded.image.height(), samples, std::bit_not());
    }
    decoded.truncated = errors.truncated;
    if (errors.strayBytes)
        decoded.notices.append(Text::tr("it holds data that belongs to no pixel, so part of it may be damaged"));
    if (errors.badProfile)
        decoded.notices.append(Text::tr("its color profile is damaged, and was ignored"));
    return decoded;
}

} // namespace pixkiln
