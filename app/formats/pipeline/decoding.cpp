#include "formats/pipeline/decoding.h"

#include "color/colorconvert.h"
#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "formats/codecs/gainmap.h"
#include "formats/meta/capturemark.h"
#include "formats/meta/exif.h"
#include "formats/meta/shooting.h"
#include "formats/meta/xmpannotations.h"
#include "formats/pipeline/detect.h"
#include "formats/pipeline/hdr.h"
#include "formats/pipeline/interpret.h"

namespace pixkiln {
namespace {

Error explained(Error error, const QString &format)
{
    switch (error.kind) {
    case Error::Kind::Truncated:
        error.message =
            Text::tr("the %1 file is truncated; it may not have been copied or downloaded in full").arg(format);
        break;
    case Error::Kind::Invalid:
    case Error::Kind::Damaged:
        error.kind = Error::Kind::Damaged;
        error.message = Text::tr("the %1 file is damaged: %2").arg(format, error.message);
        break;
    case Error::Kind::Unsupported:
        error.message = Text::tr("this kind of %1 file cannot be read: %2").arg(format, error.message);
        break;
    default: break;
    }
    return error;
}

struct Opened {
    Decoded decoded;
    QString format;
};

/// Brings out the light above white, or rolls it off, as `options` say.
Result<> interpretLight(Decoded &decoded, const ReadOptions &options)
{
    decoded.metadata.hasGainMap = hasGainMap(decoded);
    if (options.appliesGainMap)
        PK_CHECK(applyGainMap(decoded));
    if (decoded.image.depth() == Depth::Float) {
        decoded.capture.peak = peakOf(decoded.image);
        readCaptureMark(decoded.metadata.xmp, decoded.capture);
    }
    if (decoded.capture.kind == Capture::Kind::Hdr && !options.keepsHighlights) {
        PK_TRY(shown, rolledOff(decoded.image, decoded.capture.peak));
        decoded.image = shown;
        decoded.capture = {};
    }
    return {};
}

/// Does all of the decoding, except for applying the orientation.
Result<Opened> open(const DecodeRequest &request, const ReadOptions &options = {})
{
    PK_TRY(decoder, detectFormat(request.bytes));
    Result<Decoded> decoded = decoder.decode(request);
    if (!decoded)
        return fail(explained(decoded.error(), decoder.format));
    interpretMetadata(*decoded);
    if (!decoded->image.isNull()) {
        PK_CHECK(interpretColors(*decoded));
        PK_CHECK(interpretLight(*decoded, options));
    }
    return Opened{std::move(*decoded), decoder.format};
}

Result<Image> thumbnailOf(const Decoded &decoded, int side)
{
    const Image &whole = decoded.image;
    const QSize size = whole.size().scaled(side, side, Qt::KeepAspectRatio).boundedTo(whole.size()).expandedTo({1, 1});
    PK_TRY(small, fromQImage(toQImage(whole).scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)));
    small.setColorSpace(whole.colorSpace());
    PK_TRY(turned, upright(small, decoded.orientation));
    return convertImage(turned, {}, Depth::Bits8);
}

} // namespace

Result<Picture> decodePicture(QByteArrayView bytes, const ReadOptions &options)
{
    PK_TRY(opened, open({.bytes = bytes,
                         .acceptTruncated = options.acceptTruncated,
                         .refuseDoubtful = options.refuseDoubtful,
                         .drawingSide = options.drawingSide,
                         .keepsSensorData = options.keepsSensorData},
                        options));
    Decoded &decoded = opened.decoded;
    PK_TRY(image, upright(decoded.image, decoded.orientation));
    image.setCapture(decoded.capture);
    decoded.metadata.sourceSize = image.size();
    if (decoded.hasMorePictures)
        decoded.notices.prepend(Text::tr("it holds several pictures, and only the first was opened"));
    if (decoded.truncated)
        decoded.notices.prepend(Text::tr("the file is truncated, and only its readable part was opened"));
    return Picture{image, decoded.metadata, opened.format, decoded.notices, decoded.isDrawing};
}

Result<PictureInfo> describePicture(QByteArrayView bytes, const ReadOptions &options)
{
    PK_TRY(opened, open({.bytes = bytes,
                         .headerOnly = true,
                         .drawingSide = options.drawingSide,
                         .keepsSensorData = options.keepsSensorData}));
    const Decoded &decoded = opened.decoded;
    return PictureInfo{turnsSideways(decoded.orientation) ? decoded.size.transposed() : decoded.size, opened.format,
                       shootingData(decoded.metadata.exif),
                       annotationsIn(decoded.metadata.xmp).value_or(Annotations())};
}

Result<Image> decodeThumbnail(QByteArrayView bytes, int side)
{
    PK_TRY(opened, open({.bytes = bytes, .acceptTruncated = true, .enoughSide = side}));
    return thumbnailOf(opened.decoded, side);
}

Result<Image> decodeEmbeddedPreview(QByteArrayView bytes, int side)
{
    PK_TRY(opened, open({.bytes = bytes, .headerOnly = true, .wantsPreview = true, .enoughSide = side}));
    const Decoded &decoded = opened.decoded;
    if (!decoded.image.isNull())
        return thumbnailOf(decoded, side);
    // The thumbnail in the EXIF has no metadata of its own.
    Result<Decoded> small = decodeJpeg({.bytes = exifThumbnail(decoded.metadata.exif), .enoughSide = side});
    if (!small)
        return Image();
    small->metadata = decoded.metadata;
    small->orientation = decoded.metadata.orientation;
    PK_CHECK(interpretColors(*small));
    return thumbnailOf(*small, side);
}

} // namespace pixkiln
