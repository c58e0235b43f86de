#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/meta/exif.h"
#include "formats/meta/exported.h"

#include <QScopeGuard>
#include <QtEndian>

#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

namespace pixkiln {
namespace {

QByteArray chunk(const WebPDemuxer *demuxer, const char *name)
{
    WebPChunkIterator found{};
    const auto cleanUp = qScopeGuard([&] { WebPDemuxReleaseChunkIterator(&found); });
    return WebPDemuxGetChunk(demuxer, name, 1, &found) ? copyBytes(found.chunk.bytes, found.chunk.size) : QByteArray();
}

/// Decodes `frame` into its place in `image`, as far as its data goes.
VP8StatusCode decodeFrame(const WebPIterator &frame, Image &image)
{
    const qsizetype offset = frame.y_offset * image.stride() + frame.x_offset * 4;
    const std::unique_ptr<WebPIDecoder, decltype(&WebPIDelete)> decoder(
        WebPINewRGB(MODE_BGRA, image.row(0) + offset, image.stride() * image.height() - offset, int(image.stride())),
        WebPIDelete);
    return WebPIUpdate(decoder.get(), frame.fragment.bytes, frame.fragment.size);
}

Result<QByteArray> withMetadata(const WebPData &pixels, const EncodeRequest &request)
{
    const std::unique_ptr<WebPMux, decltype(&WebPMuxDelete)> mux(WebPMuxCreate(&pixels, 0), WebPMuxDelete);
    bool fine = bool(mux);
    for (const auto &[name, content] :
         {std::pair("ICCP", request.icc), std::pair("EXIF", exifWithIptc(request.metadata)),
          std::pair("XMP ", request.metadata.xmp)}) {
        const WebPData data{unsignedData(content), size_t(content.size())};
        fine = fine && (content.isEmpty() || WebPMuxSetChunk(mux.get(), name, &data, 1) == WEBP_MUX_OK);
    }
    WebPData file{};
    const auto cleanUp = qScopeGuard([&] { WebPDataClear(&file); });
    if (!fine || WebPMuxAssemble(mux.get(), &file) != WEBP_MUX_OK)
        return fail(Error::Kind::Limit, qt_error_string(ENOMEM));
    return copyBytes(file.bytes, file.size);
}

} // namespace

Result<Decoded> decodeWebP(const DecodeRequest &request)
{
    const bool truncated = qFromLittleEndian<quint32>(request.bytes.data() + 4) + qsizetype(8) > request.bytes.size();
    const Error unreadable{truncated ? Error::Kind::Truncated : Error::Kind::Damaged,
                           Text::tr("its chunks make no sense")};
    const WebPData data{unsignedData(request.bytes), size_t(request.bytes.size())};
    WebPDemuxState state{};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> demuxer(WebPDemuxPartial(&data, &state),
                                                                           WebPDemuxDelete);
    if (!demuxer || state < WEBP_DEMUX_PARSED_HEADER)
        return fail(unreadable);

    Decoded decoded;
    PK_CHECK(decoded.setSize(WebPDemuxGetI(demuxer.get(), WEBP_FF_CANVAS_WIDTH),
                             WebPDemuxGetI(demuxer.get(), WEBP_FF_CANVAS_HEIGHT)));
    decoded.metadata.exif = skipExifPrefix(chunk(demuxer.get(), "EXIF")).toByteArray();
    decoded.metadata.xmp = chunk(demuxer.get(), "XMP ");
    if (request.headerOnly)
        return decoded;
    decoded.icc = chunk(demuxer.get(), "ICCP");
    decoded.hasMorePictures = WebPDemuxGetI(demuxer.get(), WEBP_FF_FRAME_COUNT) > 1;

    WebPIterator frame{};
    const auto cleanUp = qScopeGuard([&] { WebPDemuxReleaseIterator(&frame); });
    if (!WebPDemuxGetFrame(demuxer.get(), 1, &frame) || (!frame.complete && !request.acceptTruncated)
        || !QRect({}, decoded.size).contains(QRect(frame.x_offset, frame.y_offset, frame.width, frame.height)))
        return fail(unreadable);
    decoded.truncated = !frame.complete;
    if (truncated && frame.complete)
        decoded.noteLostTail();
    decoded.hasAlpha = frame.has_alpha || QSize(frame.width, frame.height) != decoded.size;
    PK_CHECK(decoded.allocate(request, Depth::Bits8));
    const VP8StatusCode status = decodeFrame(frame, decoded.image);
    if (status != VP8_STATUS_OK && !(decoded.truncated && status == VP8_STATUS_SUSPENDED))
        return fail(Error::Kind::Damaged, Text::tr("its pixels cannot be decoded"));
    return decoded;
}

Result<Encoded> encodeWebP(const EncodeRequest &request)
{
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return fail(Error::Kind::Unsupported, Text::tr("the installed libwebp is of another version"));
    if (request.isLossless()) {
        constexpr int effort = 3;
        WebPConfigLosslessPreset(&config, effort);
        config.exact = 1; // Keeps the color under transparent pixels.
    } else {
        config.quality = float(request.quality);
    }
    config.thread_level = 1;

    WebPMemoryWriter writer;
    WebPMemoryWriterInit(&writer);
    const auto cleanUp = qScopeGuard([&] {
        WebPMemoryWriterClear(&writer);
        WebPPictureFree(&picture);
    });
    const Image &image = request.image;
    picture.width = image.width();
    picture.height = image.height();
    picture.use_argb = config.lossless;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &writer;
    const auto import = image.isKnownOpaque() ? WebPPictureImportBGRX : WebPPictureImportBGRA;
    if (!import(&picture, image.row(0), int(image.stride())) || !WebPEncode(&config, &picture))
        return fail(Error::Kind::Limit, picture.error_code == VP8_ENC_ERROR_PARTITION0_OVERFLOW
                                            ? Text::tr("the picture has more detail than WebP holds; make it smaller")
                                            : qt_error_string(ENOMEM));
    PK_TRY(file, withMetadata({writer.mem, writer.size}, request));
    return Encoded{file};
}

} // namespace pixkiln
