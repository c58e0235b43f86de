// pixkiln-decode: the confined process in which all codecs and the shader translator run. See formats/messages.h for
// what it is asked.

#include "core/base/text.h"
#include "formats/codecs/libraries.h"
#include "formats/messages.h"
#include "formats/meta/xmpannotations.h"
#include "formats/pipeline/decoding.h"
#include "formats/pipeline/encoding.h"
#include "platform/confinement.h"
#include "platform/process.h"
#include "source/shaders/translate.h"

#include <QFile>
#include <QJsonArray>

#include <cstdio>

using namespace pixkiln;

namespace {

Result<Packet> exportPicture(Packet &request)
{
    const QJsonObject &json = request.json;
    PK_TRY(memory, SharedMemory::open(std::move(request.handle), SharedMemory::Access::Read));
    PK_TRY(image, imageIn(memory, json["image"]));
    PK_TRY(metadata, metadataFromJson(json["metadata"]));
    PK_TRY(encoded, encodeExport(image, metadata, exportOptionsFromJson(json["options"])));
    PK_TRY(file, SharedMemory::sealedCopy(encoded.bytes));
    return Packet{{{"notices", QJsonArray::fromStringList(encoded.notices)}}, std::move(file)};
}

Result<Packet> readFile(const Packet &request)
{
    // Mapping costs nothing for the parts that are never read. If another program cuts the file short meanwhile, only
    // this process dies.
    QFile file;
    const bool isOpen = file.open(request.handle.get(), QIODevice::ReadOnly);
    if (isOpen && file.size() == 0)
        return fail(Error::Kind::Damaged, Text::tr("the file is empty"));
    const uchar *mapped = isOpen ? file.map(0, file.size(), QFile::MapPrivateOption) : nullptr;
    if (!mapped)
        return fail(Error::Kind::File, file.errorString());
    const QByteArrayView bytes(mapped, file.size());

    const ReadOptions options = readOptionsFromJson(request.json["options"]);
    if (request.type() == "info")
        return describePicture(bytes, options).map([](const PictureInfo &info) { return Packet{toJson(info)}; });
    if (request.type() == "picture") {
        PK_TRY(picture, decodePicture(bytes, options));
        return toPacket(std::move(picture));
    }
    if (request.type() == "display") {
        PK_TRY(display, interpretDisplayProfile(bytes.toByteArray()));
        return toPacket(std::move(display));
    }
    const auto decodeSmall = request.type() == "preview" ? decodeEmbeddedPreview : decodeThumbnail;
    PK_TRY(small, decodeSmall(bytes, request.json["side"].toInt()));
    return packetWith({}, std::move(small));
}

Result<Packet> handleXmp(const Packet &request)
{
    const QByteArray xmp = QByteArray::fromBase64(request.json["xmp"].toString().toLatin1());
    if (request.type() == "annotations")
        return annotationsIn(xmp).map([](const Annotations &found) {
            return Packet{{{"annotations", toJson(found)}}};
        });
    PK_TRY(changed, annotatedPacket(xmp, annotationsFromJson(request.json["change"])));
    return Packet{{{"xmp", QString::fromUtf8(changed)}}};
}

Result<Packet> answer(Packet &request)
try {
    if (request.type() == "versions")
        return Packet{libraryVersions()};
    if (request.type() == "shader")
        return translateShader(request.json).map([](const QJsonObject &made) { return Packet{made}; });
    if (request.json.contains(u"xmp"))
        return handleXmp(request);
    return request.type() == "export" ? exportPicture(request) : readFile(request);
} catch (const std::bad_alloc &) {
    return fail(Error::Kind::Limit, Text::tr("it needs more memory than a picture of its size may take"));
}

/// Returns when the channel breaks.
Result<> serve(Channel &channel)
{
    for (;;) {
        PK_TRY(request, channel.receive(std::chrono::hours(1)));
        if (!request)
            continue;
        const Result<Packet> done = answer(*request);
        PK_CHECK(done ? channel.send(*done) : channel.send({{{"error", toJson(done.error())}}}));
    }
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 2 || qstrcmp(argv[1], "--serve") != 0) {
        std::fputs("pixkiln-decode is started by pixkiln\n", stderr);
        return 2;
    }
    loadCodecPlugins();
    confineDecoder();
    std::ignore = serve(channelToParent());
    std::_Exit(0);
}
