#include "color/displaytransform.h"
#include "formats/messages.h"
#include "formats/meta/exif.h"
#include "formats/meta/exported.h"
#include "formats/meta/iptc.h"
#include "formats/meta/shooting.h"
#include "formats/meta/xmp.h"
#include "formats/meta/xmpannotations.h"
#include "formats/pipeline/decoding.h"
#include "formats/pipeline/encoding.h"
#include "fuzz/targets.h"

#include <QJsonDocument>

namespace pixkiln::fuzz {

bool picture(const QByteArray &input)
{
    // Larger pictures would only make each run slow.
    constexpr qint64 mostPixels = 1 << 16;
    const Result<PictureInfo> info = describePicture(input, {});
    if (!accepted(info) || qint64(info->size.width()) * info->size.height() > mostPixels)
        return false;
    accepted(decodeEmbeddedPreview(input, 16));
    accepted(decodePicture(input, {.keepsSensorData = true, .keepsHighlights = true, .appliesGainMap = true}));
    Result<Picture> decoded = decodePicture(input, {.acceptTruncated = true});
    if (!accepted(decoded))
        return false;
    const Result<Picture> received = toPacket(std::move(*decoded)).and_then(pictureFromPacket);
    require(received.has_value(), "what an honest decoder answers passes the checks");
    require(encodeExport(received->image, received->metadata, {}).has_value() || received->image.width() > 65500
                || received->image.height() > 65500 || !received->metadata.grayProfile.isEmpty(),
            "what was read can be exported");
    return true;
}

bool metadata(const QByteArray &input)
{
    const auto part = [&](int index) { return QString::fromLatin1(input).section(partMark, index, index).toLatin1(); };
    const Metadata source{.exif = part(0),
                          .xmp = mergedXmp(part(1), part(3)),
                          .iptc = iptcRecords(part(2)),
                          .texts = {{"Title", part(3)}, {"Other", "text"}},
                          .sourceSize = {40, 30},
                          .orientation = input.size() % 2 == 0 ? 1 : 6,
                          .fromSource = Matrix3{{2, 0, -0.25, 0, 1, 0, 0, 0, 1}}};
    shootingData(source.exif);
    exifThumbnail(source.exif);
    if (const Result<QByteArray> rated = annotatedPacket(source.xmp, {.stars = 3, .flag = Annotations::Flag::Reject}))
        require(annotationsIn(*rated).value_or(Annotations()).stars == 3, "a rating reads back");
    static const Image image = Image::create({20, 30}, Depth::Bits8).value();
    QStringList notices;
    for (const KeepMetadata keep : {KeepMetadata::All, KeepMetadata::NoLocation}) {
        const Metadata kept = exportedMetadata(source, image, {.format = FileFormat::Tiff, .metadata = keep}, notices);
        require(kept.xmp.isEmpty() || XmpNode::parse(kept.xmp), "exported XMP is well formed");
        const Exif exif = Exif::read(kept.exif);
        require(exif.isEmpty() == kept.exif.isEmpty(), "exported EXIF reads back");
        require(keep == KeepMetadata::All || exif.gps.fields.empty(), "the location goes");
        exifWithIptc(kept);
    }
    return notices.isEmpty();
}

bool answer(const QByteArray &input)
{
    const Packet packet{QJsonDocument::fromJson(input).object(),
                        SharedMemory::sealedCopy(QByteArray(4096, '\x80')).value()};
    refusalIn(packet.json);
    accepted(displayFromPacket(packet));
    const Result<Picture> received = pictureFromPacket(packet);
    if (received)
        DisplayTransform(received->image.colorSpace()).apply(received->image);
    return accepted(infoFromJson(packet.json)) || accepted(received);
}

} // namespace pixkiln::fuzz
