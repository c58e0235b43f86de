#include "formats/reader.h"

#include "color/qimagebridge.h"
#include "core/base/text.h"
#include "formats/decoder.h"
#include "formats/messages.h"

#include <QFileInfo>

namespace pixkiln {
namespace {

/// An open file, or sealed memory, that the decoder can map.
struct Input {
    Handle handle;
    qint64 bytes = 0;
};

Result<Input> openFile(const QString &path)
{
    const QFileInfo info(path);
    if (info.isDir())
        return fail(Error::Kind::File, Text::tr("this is a folder, not a picture"));
    if (info.exists() && !info.isFile())
        return fail(Error::Kind::File, Text::tr("this is a device or a pipe, not a file"));
    if (!info.exists() && path.contains(QChar::ReplacementCharacter))
        return fail(Error::Kind::File, Text::tr("its name is not valid UTF-8; rename it"));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return fail(Error::Kind::File, file.errorString());
    return Input{Handle::duplicate(file.handle()), file.size()};
}

/// `pixels` is how many the request may have to decode.
Result<Packet> ask(const Input &input, QJsonObject request, const ReadOptions &options, qint64 pixels = 0,
                   const std::stop_token &stop = {})
{
    // Several times what the slowest and the hungriest codec need.
    constexpr qint64 pixelsPerMillisecond = 1000, memoryPerPixel = 128, memoryPerFileByte = 8;
    request["options"] = toJson(options);
    return askDecoder({request, Handle::duplicate(input.handle.get())},
                      {options.timeLimit + std::chrono::milliseconds((pixels + input.bytes) / pixelsPerMillisecond),
                       pixels * memoryPerPixel + input.bytes * memoryPerFileByte},
                      stop);
}

Result<PictureInfo> describe(const Input &input, const ReadOptions &options, const std::stop_token &stop)
{
    PK_TRY(answer, ask(input, {{"type", "info"}}, options, 0, stop));
    return infoFromJson(answer.json);
}

/// Asks for the size first, since the time and memory that the decoder gets depend on it.
Result<Packet> askForPixels(const Input &input, const QJsonObject &request, const ReadOptions &options,
                            const std::stop_token &stop = {})
{
    PK_TRY(info, describe(input, options, stop));
    return ask(input, request, options, qint64(info.size.width()) * info.size.height(), stop);
}

template <typename T>
Result<T> naming(const QString &name, Result<T> result)
{
    if (!result)
        result.error().message.prepend(name + ": ");
    return result;
}

Result<Picture> read(const Result<Input> &input, const QString &name, const ReadOptions &options,
                     const std::stop_token &stop)
{
    PK_CHECK(input);
    PK_TRY(answer, askForPixels(*input, {{"type", "picture"}}, options, stop));
    PK_TRY(picture, pictureFromPacket(answer));
    for (QString &notice : picture.notices)
        notice.prepend(name + ": ");
    return picture;
}

Result<QImage> readSmall(const QString &path, const QString &type, int side)
{
    PK_TRY(input, openFile(path));
    PK_TRY(answer, askForPixels(input, {{"type", type}, {"side", side}}, {}));
    if (!answer.handle)
        return QImage();
    PK_TRY(image, imageFromJson(answer.json["image"], answer.handle));
    if (image.depth() != Depth::Bits8 || image.width() > side || image.height() > side)
        return fail(senseless(Text::tr("the thumbnail is too large")));
    // Copy the pixels out of shared memory: each shared image holds a file descriptor, and there are many thumbnails.
    return toQImage(image).copy();
}

} // namespace

ReadOptions forRendering(ReadOptions options, const Recipe &recipe)
{
    options.keepsSensorData = !recipe.usesOldDevelopment;
    options.keepsHighlights = true;
    return options;
}

bool suitsDevelopment(const Image &raw, const Recipe &recipe)
{
    return raw.capture().needsRendering() != recipe.usesOldDevelopment;
}

Result<Picture> readPicture(const QString &path, const ReadOptions &options, const std::stop_token &stop)
{
    return naming(path, read(openFile(path), path, options, stop));
}

Result<Picture> readPictureFrom(QByteArrayView bytes, const QString &name, const std::stop_token &stop)
{
    const auto asInput = [&](Handle handle) { return Input{std::move(handle), bytes.size()}; };
    return naming(name, read(SharedMemory::sealedCopy(bytes).map(asInput), name, {}, stop));
}

Result<PictureInfo> readPictureInfo(const QString &path, const ReadOptions &options, const std::stop_token &stop)
{
    return naming(path, openFile(path).and_then([&](const Input &input) { return describe(input, options, stop); }));
}

Result<QImage> readThumbnail(const QString &path, int side)
{
    return naming(path, readSmall(path, "thumbnail", side));
}

Result<QImage> readEmbeddedPreview(const QString &path, int side)
{
    return naming(path, readSmall(path, "preview", side));
}

Result<DisplayProfile> readDisplayProfile(const QString &path)
{
    const auto askForDisplay = [](const Input &input) { return ask(input, {{"type", "display"}}, {}); };
    return naming(path, openFile(path).and_then(askForDisplay).and_then(displayFromPacket));
}

} // namespace pixkiln
