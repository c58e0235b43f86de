#include "color/colorconvert.h"
#include "core/base/text.h"
#include "formats/codecs/codec.h"
#include "formats/meta/exif.h"
#include "formats/meta/exported.h"

#include <QThread>

#include <jxl/decode_cxx.h>
#include <jxl/encode_cxx.h>
#include <jxl/thread_parallel_runner_cxx.h>
#include <jxl/version.h>

namespace pixkiln {
namespace {

JxlThreadParallelRunnerPtr newRunner()
{
    return JxlThreadParallelRunnerMake(nullptr, QThread::idealThreadCount());
}

JxlPixelFormat pixelFormat(Depth depth, int channels)
{
    return {uint32_t(channels),
            depth == Depth::Bits8    ? JXL_TYPE_UINT8
            : depth == Depth::Bits16 ? JXL_TYPE_UINT16
                                     : JXL_TYPE_FLOAT,
            JXL_NATIVE_ENDIAN, 0};
}

/// Calls one of libjxl's functions about color. Before 0.9, they take a pixel format that they do not use.
template <typename Function, typename... Arguments>
bool askColor(Function function, const JxlDecoder *decoder, Arguments... arguments)
{
#if JPEGXL_NUMERIC_VERSION < JPEGXL_COMPUTE_NUMERIC_VERSION(0, 9, 0)
    return function(decoder, nullptr, arguments...) == JXL_DEC_SUCCESS;
#else
    return function(decoder, arguments...) == JXL_DEC_SUCCESS;
#endif
}

QByteArray profile(const JxlDecoder *decoder, JxlColorProfileTarget target)
{
    size_t size = 0;
    if (!askColor(JxlDecoderGetICCProfileSize, decoder, target, &size))
        return {};
    QByteArray icc(qsizetype(size), 0);
    askColor(JxlDecoderGetColorAsICCProfile, decoder, target, reinterpret_cast<uchar *>(icc.data()), size);
    return icc;
}

/// Takes the space of a file that names it instead of embedding a profile. Returns false if libjxl's profile for it is
/// to be used.
bool readStatedSpace(const JxlDecoder *decoder, Decoded &decoded)
{
    JxlColorEncoding stated{};
    if (!askColor(JxlDecoderGetColorAsEncodedProfile, decoder, JXL_COLOR_PROFILE_TARGET_DATA, &stated))
        return false;
    // The codec's numbers are those of H.273, except that it has one for both kinds of P3.
    const bool isGray = stated.color_space == JXL_COLOR_SPACE_GRAY;
    const CodePoints points{isGray                                 ? CodePoints::rec709
                            : stated.primaries == JXL_PRIMARIES_P3 ? CodePoints::displayP3
                                                                   : int(stated.primaries),
                            int(stated.transfer_function)};
    const bool isPlain =
        points.primaries == CodePoints::rec709 && stated.white_point == JXL_WHITE_POINT_D65
        && (points.transfer == CodePoints::srgbCurve || (isGray && points.transfer == CodePoints::linear));
    if (points.isHdr() || isPlain)
        decoded.setCodePoints(points);
    return decoded.space.has_value();
}

/// The metadata boxes may come after the pixels and may be compressed, so they are read in a separate pass.
Metadata metadataOf(QByteArrayView bytes)
{
    const JxlDecoderPtr owner = JxlDecoderMake(nullptr);
    JxlDecoder *decoder = owner.get();
    JxlDecoderSubscribeEvents(decoder, JXL_DEC_BOX);
    JxlDecoderSetDecompressBoxes(decoder, JXL_TRUE);
    JxlDecoderSetInput(decoder, unsignedData(bytes), bytes.size());

    constexpr qsizetype mostBoxBytes = 64 << 20;
    Metadata metadata;
    QByteArray *box = nullptr;
    for (JxlDecoderStatus status = JXL_DEC_BOX; status == JXL_DEC_BOX || status == JXL_DEC_BOX_NEED_MORE_OUTPUT;) {
        status = JxlDecoderProcessInput(decoder);
        if (box)
            box->chop(qsizetype(JxlDecoderReleaseBoxBuffer(decoder)));
        if (status == JXL_DEC_BOX) {
            JxlBoxType type{};
            JxlDecoderGetBoxType(decoder, type, JXL_TRUE);
            const QByteArray name(type, sizeof type);
            box = name == "Exif" ? &metadata.exif : name == "xml " ? &metadata.xmp : nullptr;
            if (box && !box->isEmpty())
                box = nullptr;
        } else if (status != JXL_DEC_BOX_NEED_MORE_OUTPUT || !box || box->size() > mostBoxBytes) {
            break;
        }
        if (box) {
            constexpr qsizetype more = 1 << 16;
            box->resize(box->size() + more);
            JxlDecoderSetBoxBuffer(decoder, reinterpret_cast<uchar *>(box->data()) + box->size() - more, more);
        }
    }
    metadata.exif = skipExifPrefix(metadata.exif).toByteArray();
    return metadata;
}

Depth depthOf(const JxlBasicInfo &info)
{
    if (info.exponent_bits_per_sample > 0 || info.bits_per_sample > 16)
        return Depth::Float;
    return std::max(info.bits_per_sample, info.alpha_bits) > 8 ? Depth::Bits16 : Depth::Bits8;
}

/// Converts the decoded floats from the space of `decoded.icc` back to the picture's original space and depth.
Result<> restoreSpace(const QByteArray &original, Depth depth, Decoded &decoded)
{
    decoded.image.setColorSpace(matrixSpace(decoded.icc).value_or(linearSrgb()));
    const bool isGray = decoded.model == ColorModel::Gray;
    const ColorSpace space = isGray ? ColorSpace() : matrixSpace(original).value_or(wideSpace(depth));
    PK_TRY(image, convertImage(decoded.image, space, isGray ? std::max(depth, Depth::Bits16) : depth));
    decoded.image = image;
    decoded.icc.clear();
    decoded.space = space;
    if (isGray) {
        decoded.metadata.grayProfile = original;
        decoded.metadata.depth = depth;
    }
    return {};
}

/// The Butteraugli distance that looks about like a JPEG file of this quality, as in libjxl's own tools.
float distanceOf(int quality)
{
    const auto q = float(quality);
    return quality >= 30 ? 0.1f + (100 - q) * 0.09f : 53.f / 3000 * q * q - 23.f / 20 * q + 25;
}

bool describe(JxlEncoder *encoder, const EncodeRequest &request)
{
    const Image &image = request.image;
    JxlBasicInfo info;
    JxlEncoderInitBasicInfo(&info);
    info.xsize = image.width();
    info.ysize = image.height();
    info.bits_per_sample = 8 * bytesPerSample(image.depth());
    info.exponent_bits_per_sample = image.depth() == Depth::Float ? 8 : 0;
    info.uses_original_profile = request.isLossless();
    info.num_color_channels = request.isGray ? 1 : 3;
    if (request.hasAlpha()) {
        info.num_extra_channels = 1;
        info.alpha_bits = info.bits_per_sample;
        info.alpha_exponent_bits = info.exponent_bits_per_sample;
    }
    if (JxlEncoderSetBasicInfo(encoder, &info) != JXL_ENC_SUCCESS)
        return false;

    // Lossy pixels are stored in the codec's own color space. Decoders restore an enumerated space such as sRGB more
    // accurately than an ICC profile, so prefer that.
    if (!request.icc.isEmpty() && (request.isLossless() || request.isGray || !sameColors(image.colorSpace(), {})))
        return JxlEncoderSetICCProfile(encoder, unsignedData(request.icc), request.icc.size()) == JXL_ENC_SUCCESS;
    JxlColorEncoding encoding{};
    (image.colorSpace().curve.isLinear() ? JxlColorEncodingSetToLinearSRGB : JxlColorEncodingSetToSRGB)(&encoding,
                                                                                                        request.isGray);
    if (const auto [primaries, transfer] = request.hdr; request.hdr.isHdr()) {
        encoding.primaries = JxlPrimaries(primaries);
        encoding.transfer_function = JxlTransferFunction(transfer);
    }
    return JxlEncoderSetColorEncoding(encoder, &encoding) == JXL_ENC_SUCCESS;
}

bool addMetadata(JxlEncoder *encoder, const Metadata &metadata)
{
    const auto add = [&](const char *type, const QByteArray &content) {
        return JxlEncoderUseBoxes(encoder) == JXL_ENC_SUCCESS
               && JxlEncoderAddBox(encoder, type, unsignedData(content), content.size(), JXL_FALSE) == JXL_ENC_SUCCESS;
    };
    const QByteArray exif = exifWithIptc(metadata), noOffset(4, '\0');
    return (exif.isEmpty() || add("Exif", noOffset + exif)) && (metadata.xmp.isEmpty() || add("xml ", metadata.xmp));
}

bool addPixels(JxlEncoder *encoder, const EncodeRequest &request)
{
    constexpr int losslessEffort = 3, lossyEffort = 5;
    JxlEncoderFrameSettings *settings = JxlEncoderFrameSettingsCreate(encoder, nullptr);
    JxlEncoderFrameSettingsSetOption(settings, JXL_ENC_FRAME_SETTING_EFFORT,
                                     request.isLossless() ? losslessEffort : lossyEffort);
    JxlEncoderFrameSettingsSetOption(settings, JXL_ENC_FRAME_SETTING_KEEP_INVISIBLE, request.isLossless());
    JxlEncoderSetFrameDistance(settings, request.isLossless() ? 0 : distanceOf(request.quality));
    JxlEncoderSetFrameLossless(settings, request.isLossless());

    const Image &image = request.image;
    const size_t rowBytes = size_t(image.width()) * request.channels() * bytesPerSample(image.depth());
    std::vector<uchar> samples(rowBytes * image.height());
    for (int y = 0; y < image.height(); ++y)
        packRow(image, y, request.channels(), &samples[y * rowBytes]);
    const JxlPixelFormat format = pixelFormat(image.depth(), request.channels());
    return JxlEncoderAddImageFrame(settings, &format, samples.data(), samples.size()) == JXL_ENC_SUCCESS;
}

} // namespace

Result<Decoded> decodeJpegXl(const DecodeRequest &request)
{
    const JxlThreadParallelRunnerPtr runner = newRunner();
    const JxlDecoderPtr owner = JxlDecoderMake(nullptr);
    JxlDecoder *decoder = owner.get();
    JxlDecoderSetParallelRunner(decoder, JxlThreadParallelRunner, runner.get());
    JxlDecoderSetKeepOrientation(decoder, JXL_TRUE);
    JxlDecoderSubscribeEvents(decoder, JXL_DEC_BASIC_INFO | JXL_DEC_COLOR_ENCODING | JXL_DEC_FULL_IMAGE);
    JxlDecoderSetInput(decoder, unsignedData(request.bytes), request.bytes.size());
    const auto reach = [&](JxlDecoderStatus wanted) -> Result<> {
        const JxlDecoderStatus status = JxlDecoderProcessInput(decoder);
        if (status == wanted)
            return {};
        return fail(status == JXL_DEC_NEED_MORE_INPUT ? Error::Kind::Truncated : Error::Kind::Damaged,
                    Text::tr("its data cannot be decoded"));
    };

    PK_CHECK(reach(JXL_DEC_BASIC_INFO));
    JxlBasicInfo info{};
    JxlDecoderGetBasicInfo(decoder, &info);
    Decoded decoded;
    PK_CHECK(decoded.setSize(info.xsize, info.ysize));
    decoded.orientation = info.orientation;
    decoded.metadata = metadataOf(request.bytes);
    if (request.headerOnly)
        return decoded;
    for (size_t index = 0; index < info.num_extra_channels; ++index) {
        JxlExtraChannelInfo channel{};
        JxlDecoderGetExtraChannelInfo(decoder, index, &channel);
        if (channel.type == JXL_CHANNEL_BLACK)
            return fail(Error::Kind::Unsupported, Text::tr("it is in CMYK"));
    }
    decoded.model = info.num_color_channels == 1 ? ColorModel::Gray : ColorModel::Rgb;
    decoded.hasAlpha = info.alpha_bits > 0;
    decoded.premultiplied = decoded.hasAlpha && info.alpha_premultiplied;
    decoded.hasMorePictures = info.have_animation;
    if (info.num_extra_channels > uint32_t(decoded.hasAlpha))
        decoded.noteExtraChannels();

    PK_CHECK(reach(JXL_DEC_COLOR_ENCODING));
    decoded.icc = profile(decoder, JXL_COLOR_PROFILE_TARGET_DATA);
    const QByteArray original = profile(decoder, JXL_COLOR_PROFILE_TARGET_ORIGINAL);
    const bool inOtherSpace = decoded.icc != original; // A lossy picture with an ICC profile is decoded as linear.
    if (!inOtherSpace && readStatedSpace(decoder, decoded))
        decoded.icc.clear();
    PK_CHECK(reach(JXL_DEC_NEED_IMAGE_OUT_BUFFER));
    PK_CHECK(decoded.allocate(request, inOtherSpace ? Depth::Float : depthOf(info)));
    Image &image = decoded.image;
    const JxlPixelFormat format = pixelFormat(image.depth(), 4);
    JxlDecoderSetImageOutBuffer(decoder, &format, image.row(0), image.stride() * image.height());
    if (const Result<> whole = reach(JXL_DEC_FULL_IMAGE); !whole) {
        decoded.truncated = whole.error().kind == Error::Kind::Truncated && request.acceptTruncated
                            && JxlDecoderFlushImage(decoder) == JXL_DEC_SUCCESS;
        if (!decoded.truncated)
            return fail(whole.error());
    }

    if (image.depth() == Depth::Bits8) {
        for (uchar *pixel = image.row(0), *end = image.row(image.height()); pixel < end; pixel += 4)
            std::swap(pixel[0], pixel[2]);
    }
    if (inOtherSpace)
        PK_CHECK(restoreSpace(original, depthOf(info), decoded));
    return decoded;
}

Result<Encoded> encodeJpegXl(const EncodeRequest &request)
{
    const Error failure{Error::Kind::Unsupported, Text::tr("the JPEG XL encoder refused the picture")};
    const JxlThreadParallelRunnerPtr runner = newRunner();
    const JxlEncoderPtr owner = JxlEncoderMake(nullptr);
    JxlEncoder *encoder = owner.get();
    JxlEncoderSetParallelRunner(encoder, JxlThreadParallelRunner, runner.get());
    if (!addMetadata(encoder, request.metadata) || !describe(encoder, request) || !addPixels(encoder, request))
        return fail(failure);
    JxlEncoderCloseInput(encoder);

    QByteArray file;
    JxlEncoderStatus status = JXL_ENC_NEED_MORE_OUTPUT;
    while (status == JXL_ENC_NEED_MORE_OUTPUT) {
        size_t room = 1 << 20;
        file.resize(file.size() + qsizetype(room));
        uchar *next = reinterpret_cast<uchar *>(file.data()) + file.size() - room;
        status = JxlEncoderProcessOutput(encoder, &next, &room);
        file.chop(qsizetype(room));
    }
    if (status != JXL_ENC_SUCCESS)
        return fail(failure);
    return Encoded{file};
}

} // namespace pixkiln
