#include "formats/messages.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <QJsonArray>

#include <cmath>

namespace pixkiln {
namespace {

QJsonValue toJson(const QByteArray &bytes)
{
    return QString::fromLatin1(bytes.toBase64());
}

QByteArray bytesFromJson(const QJsonValue &json)
{
    return QByteArray::fromBase64(json.toString().toLatin1());
}

double within(const QJsonValue &json, double least, double most)
{
    return std::clamp(json.toDouble(), least, most);
}

QJsonArray toJson(const Matrix3 &matrix)
{
    QJsonArray json;
    std::ranges::copy(matrix.m, std::back_inserter(json));
    return json;
}

Matrix3 matrixFromJson(const QJsonValue &json)
{
    Matrix3 matrix;
    for (size_t index = 0; index < matrix.m.size(); ++index)
        matrix.m[index] = within(json[qsizetype(index)], -1e9, 1e9);
    return matrix;
}

QJsonObject toJson(const ColorSpace &space)
{
    const TransferCurve &curve = space.curve;
    return {{"name", space.name},
            {"curve", QJsonArray{curve.gamma, curve.a, curve.b, curve.c, curve.d}},
            {"toXyz", toJson(space.toXyz)},
            {"icc", toJson(space.icc)}};
}

Result<ColorSpace> spaceFromJson(const QJsonValue &json)
{
    const auto number = [&](int index) { return json["curve"][index].toDouble(); };
    const ColorSpace space{plainText(json["name"]),
                           {number(0), number(1), number(2), number(3), number(4)},
                           matrixFromJson(json["toXyz"]),
                           bytesFromJson(json["icc"])};
    if (!isUsable(space))
        return fail(senseless(Text::tr("the color space is not usable")));
    return space;
}

Result<QSize> sizeFromJson(const QJsonValue &json)
{
    const QSize size(json[0].toInt(), json[1].toInt());
    if (const Result<> checked = checkPictureSize(size.width(), size.height()); !checked)
        return fail(senseless(checked.error().message));
    return size;
}

Result<Depth> depthFromJson(const QJsonValue &json)
{
    if (json.toInt(-1) < 0 || json.toInt() > int(Depth::Float))
        return fail(senseless(Text::tr("the depth is unknown")));
    return Depth(json.toInt());
}

} // namespace

Error senseless(const QString &cause)
{
    return {Error::Kind::Damaged, Text::tr("the decoder's answer makes no sense: %1").arg(cause)};
}

std::optional<Error> refusalIn(const QJsonObject &answer)
{
    if (!answer.contains("error"))
        return {};
    // Other kinds would make callers act as if the device had failed, or the user had canceled.
    const Error::Kind kind = errorFromJson(answer["error"].toObject()).kind;
    const QString message = plainText(answer["error"]["message"]);
    if ((kind > Error::Kind::Limit && kind != Error::Kind::Compile) || message.isEmpty())
        return senseless(Text::tr("it refuses without a cause"));
    return Error{kind, message};
}

QString plainText(const QJsonValue &json)
{
    constexpr qsizetype longest = 1000;
    QString text = json.toString().left(longest);
    std::ranges::replace_if(
        text, [](QChar letter) { return letter.category() == QChar::Other_Control; }, u' ');
    return text;
}

QStringList plainTexts(const QJsonValue &json)
{
    constexpr qsizetype most = 50;
    QStringList texts;
    const QJsonArray entries = json.toArray();
    for (qsizetype index = 0; index < std::min(entries.size(), most); ++index)
        texts << plainText(entries[index]);
    return texts;
}

QJsonObject toJson(const ReadOptions &options)
{
    return {{"acceptTruncated", options.acceptTruncated}, {"refuseDoubtful", options.refuseDoubtful},
            {"drawingSide", options.drawingSide},         {"keepsSensorData", options.keepsSensorData},
            {"keepsHighlights", options.keepsHighlights}, {"appliesGainMap", options.appliesGainMap}};
}

ReadOptions readOptionsFromJson(const QJsonValue &json)
{
    return {.acceptTruncated = json["acceptTruncated"].toBool(),
            .refuseDoubtful = json["refuseDoubtful"].toBool(),
            .drawingSide = json["drawingSide"].toInt(),
            .keepsSensorData = json["keepsSensorData"].toBool(),
            .keepsHighlights = json["keepsHighlights"].toBool(),
            .appliesGainMap = json["appliesGainMap"].toBool()};
}

QJsonObject toJson(const ExportOptions &options)
{
    const Color &background = options.background;
    return {{"format", int(options.format)},
            {"quality", options.quality},
            {"depth", options.depth ? QJsonValue(int(*options.depth)) : QJsonValue()},
            {"longestSide", options.longestSide},
            {"convertToSrgb", options.convertToSrgb},
            {"metadata", int(options.metadata)},
            {"background", QJsonArray{background.r, background.g, background.b}},
            {"wideGamut", options.wideGamut},
            {"hdr", options.hdr},
            {"sharpening", options.sharpening}};
}

ExportOptions exportOptionsFromJson(const QJsonValue &json)
{
    const QJsonValue background = json["background"];
    return {FileFormat(json["format"].toInt()),
            json["quality"].toInt(),
            json["depth"].isDouble() ? std::optional(Depth(json["depth"].toInt())) : std::nullopt,
            json["longestSide"].toInt(),
            json["convertToSrgb"].toBool(),
            KeepMetadata(json["metadata"].toInt()),
            {background[0].toDouble(), background[1].toDouble(), background[2].toDouble()},
            json["wideGamut"].toBool(),
            json["hdr"].toBool(),
            json["sharpening"].toDouble()};
}

QJsonObject toJson(const Metadata &metadata)
{
    QJsonArray texts;
    for (const auto &[keyword, text] : metadata.texts)
        texts.append(QJsonArray{keyword, toJson(text)});
    return {{"exif", toJson(metadata.exif)},
            {"xmp", toJson(metadata.xmp)},
            {"iptc", toJson(metadata.iptc)},
            {"texts", texts},
            {"pixelsPerInch", QJsonArray{metadata.pixelsPerInchX, metadata.pixelsPerInchY}},
            {"sourceSize", QJsonArray{metadata.sourceSize.width(), metadata.sourceSize.height()}},
            {"orientation", metadata.orientation},
            {"fromSource", metadata.fromSource ? QJsonValue(toJson(*metadata.fromSource)) : QJsonValue()},
            {"isGray", metadata.isGray},
            {"grayProfile", toJson(metadata.grayProfile)},
            {"depth", metadata.depth ? QJsonValue(int(*metadata.depth)) : QJsonValue()},
            {"isRaw", metadata.isRaw},
            {"hasGainMap", metadata.hasGainMap},
            {"gainMap", QJsonArray{toJson(metadata.gainMap.jpeg), metadata.gainMap.least, metadata.gainMap.most}},
            {"annotations", toJson(metadata.annotations)}};
}

Result<Metadata> metadataFromJson(const QJsonValue &json)
{
    Metadata metadata{.exif = bytesFromJson(json["exif"]),
                      .xmp = bytesFromJson(json["xmp"]),
                      .iptc = bytesFromJson(json["iptc"]),
                      .pixelsPerInchX = within(json["pixelsPerInch"][0], 0, 1e9),
                      .pixelsPerInchY = within(json["pixelsPerInch"][1], 0, 1e9),
                      .sourceSize = {json["sourceSize"][0].toInt(), json["sourceSize"][1].toInt()},
                      .orientation = int(within(json["orientation"], 1, 8)),
                      .fromSource = json["fromSource"].isArray() ? std::optional(matrixFromJson(json["fromSource"]))
                                                                 : std::nullopt,
                      .isGray = json["isGray"].toBool(),
                      .grayProfile = bytesFromJson(json["grayProfile"]),
                      .isRaw = json["isRaw"].toBool(),
                      .hasGainMap = json["hasGainMap"].toBool(),
                      .gainMap = {bytesFromJson(json["gainMap"][0]), within(json["gainMap"][1], -32, 32),
                                  within(json["gainMap"][2], -32, 32)},
                      .annotations = annotationsFromJson(json["annotations"])};
    if (!json["depth"].isNull()) {
        PK_TRY(depth, depthFromJson(json["depth"]));
        metadata.depth = depth;
    }
    const QJsonArray texts = json["texts"].toArray();
    if (texts.size() > limits::metadataTexts)
        return fail(senseless(Text::tr("there are too many texts")));
    for (const QJsonValue entry : texts)
        metadata.texts.append({plainText(entry[0]), bytesFromJson(entry[1])});
    return metadata;
}

QJsonObject toJson(const Image &image)
{
    return {{"size", QJsonArray{image.width(), image.height()}},
            {"depth", int(image.depth())},
            {"stride", qint64(image.stride())},
            {"opaque", image.isKnownOpaque()},
            {"space", toJson(image.colorSpace())},
            {"capture", toJson(image.capture())}};
}

Result<Image> imageIn(std::shared_ptr<SharedMemory> memory, const QJsonValue &json)
{
    PK_TRY(size, sizeFromJson(json["size"]));
    PK_TRY(depth, depthFromJson(json["depth"]));
    PK_TRY(space, spaceFromJson(json["space"]));
    const qint64 stride = json["stride"].toInteger();
    if (stride < qint64(size.width()) * bytesPerPixel(depth) || stride % bytesPerPixel(depth) != 0
        || stride > qint64(memory->size()) / size.height())
        return fail(senseless(Text::tr("the picture does not fit its memory")));
    Image image(std::move(memory), size, depth, stride);
    image.setColorSpace(space);
    image.setCapture(captureFromJson(json["capture"]));
    image.setKnownOpaque(json["opaque"].toBool());
    return image;
}

Result<Image> imageFromJson(const QJsonValue &json, const Handle &pixels)
{
    PK_TRY(memory, SharedMemory::openSealed(pixels).map_error([](const Error &error) {
        return error.kind == Error::Kind::Invalid ? senseless(error.message) : error;
    }));
    PK_TRY(image, imageIn(memory, json));
    // Codecs pad no rows, so the rest could only be ballast.
    constexpr size_t mostSlack = 1 << 16;
    if (memory->size() > size_t(image.width()) * image.height() * bytesPerPixel(image.depth()) + mostSlack)
        return fail(senseless(Text::tr("the picture does not fit its memory")));
    return image;
}

QJsonObject toJson(const PictureInfo &info)
{
    const ShootingData &shot = info.shot;
    return {{"size", QJsonArray{info.size.width(), info.size.height()}},
            {"format", info.format},
            {"camera", shot.camera},
            {"lens", shot.lens},
            {"iso", shot.iso},
            {"shutter", shot.shutter},
            {"aperture", shot.aperture},
            {"focalLength", shot.focalLength},
            {"taken", shot.taken},
            {"annotations", toJson(info.annotations)}};
}

Result<PictureInfo> infoFromJson(const QJsonValue &json)
{
    PK_TRY(size, sizeFromJson(json["size"]));
    const auto number = [&](const char *key) { return within(json[key], 0, 1e9); };
    return PictureInfo{size,
                       plainText(json["format"]),
                       {plainText(json["camera"]), plainText(json["lens"]), number("iso"), number("shutter"),
                        number("aperture"), number("focalLength"), plainText(json["taken"])},
                       annotationsFromJson(json["annotations"])};
}

Result<Packet> packetWith(QJsonObject json, Image image)
{
    if (image.isNull())
        return Packet{json};
    json["image"] = toJson(image);
    std::shared_ptr<SharedMemory> memory = image.memory();
    image = {};
    PK_TRY(handle, SharedMemory::seal(std::move(memory)));
    return Packet{json, std::move(handle)};
}

Result<Packet> toPacket(Picture picture)
{
    return packetWith({{"metadata", toJson(picture.metadata)},
                       {"format", picture.format},
                       {"notices", QJsonArray::fromStringList(picture.notices)},
                       {"isDrawing", picture.isDrawing}},
                      std::move(picture.image));
}

Result<Picture> pictureFromPacket(const Packet &answer)
{
    const QJsonObject &json = answer.json;
    PK_TRY(image, imageFromJson(json["image"], answer.handle));
    PK_TRY(metadata, metadataFromJson(json["metadata"]));
    return Picture{image, metadata, plainText(json["format"]), plainTexts(json["notices"]), json["isDrawing"].toBool()};
}

Result<Packet> toPacket(DisplayProfile display)
{
    return packetWith({{"space", toJson(display.space)}}, std::move(display.table));
}

Result<DisplayProfile> displayFromPacket(const Packet &answer)
{
    PK_TRY(space, spaceFromJson(answer.json["space"]));
    if (!answer.handle)
        return DisplayProfile{space};
    PK_TRY(table, imageFromJson(answer.json["image"], answer.handle));
    constexpr int side = DisplayProfile::tableSide;
    if (table.size() != QSize(side * side, side) || table.depth() != Depth::Bits16)
        return fail(senseless(Text::tr("the display's table has the wrong size")));
    return DisplayProfile{space, table};
}

} // namespace pixkiln
