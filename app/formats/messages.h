#pragma once

#include "formats/exportoptions.h"
#include "formats/reader.h"
#include "platform/channel.h"

// The requests to pixkiln-decode, and its answers. Each is a JSON object and at most one handle.
//
//     request    holds                      handle          answer holds                handle
//     info       options                    the file        a PictureInfo
//     picture    options                    the file        a Picture                   its pixels
//     thumbnail  side                       the file        image                       its pixels
//     preview    side                       the file        image, or nothing           its pixels
//     display                               a profile       space, and maybe image      the table
//     export     image, metadata, options   the pixels      notices                     the file's bytes
//     annotations  xmp                                      annotations
//     annotate   xmp, change                                xmp
//     versions                                              a version for each library
//
// Any answer may hold "error" instead. No message holds a file's name. The functions that read an answer assume that a
// file has taken the decoder over: they check every value, and accept only memory that is sealed.

namespace pixkiln {

/// The error for an answer that fails a check.
Error senseless(const QString &cause);
/// The error that an answer holds, if any.
std::optional<Error> refusalIn(const QJsonObject &answer);
/// One line of bounded length, without the characters that control a terminal.
QString plainText(const QJsonValue &json);
QStringList plainTexts(const QJsonValue &json);

QJsonObject toJson(const ReadOptions &options);
ReadOptions readOptionsFromJson(const QJsonValue &json);
QJsonObject toJson(const ExportOptions &options);
ExportOptions exportOptionsFromJson(const QJsonValue &json);

QJsonObject toJson(const Metadata &metadata);
Result<Metadata> metadataFromJson(const QJsonValue &json);

/// All but the pixels.
QJsonObject toJson(const Image &image);
/// The image that `json` describes, in `memory`.
Result<Image> imageIn(std::shared_ptr<SharedMemory> memory, const QJsonValue &json);
/// The same for sealed memory.
Result<Image> imageFromJson(const QJsonValue &json, const Handle &pixels);

QJsonObject toJson(const PictureInfo &info);
Result<PictureInfo> infoFromJson(const QJsonValue &json);

/// An answer with `json` and `image`, which may be null. Its memory gets sealed, so it must have no other owner.
Result<Packet> packetWith(QJsonObject json, Image image);
Result<Packet> toPacket(Picture picture);
Result<Picture> pictureFromPacket(const Packet &answer);
Result<Packet> toPacket(DisplayProfile display);
Result<DisplayProfile> displayFromPacket(const Packet &answer);

} // namespace pixkiln
