#include "formats/writer.h"

#include "core/base/text.h"
#include "formats/decoder.h"
#include "formats/messages.h"
#include "platform/atomicfile.h"

namespace pixkiln {
namespace {

struct EncodedFile {
    std::shared_ptr<SharedMemory> memory;
    QStringList notices;

    QByteArrayView bytes() const { return {memory->data(), qsizetype(memory->size())}; }
};

Result<EncodedFile> encode(const Image &image, const Metadata &metadata, const ExportOptions &options,
                           const std::stop_token &stop)
{
    // Several times what the encoders of AVIF and JPEG XL need.
    constexpr qint64 pixelsPerMillisecond = 20, memoryPerPixel = 1024;
    const qint64 pixels = qint64(image.width()) * image.height();
    PK_CHECK(checkExportOptions(options));
    PK_TRY(handle, image.memory()->share(SharedMemory::Access::Read));
    const QJsonObject request{
        {"type", "export"}, {"image", toJson(image)}, {"metadata", toJson(metadata)}, {"options", toJson(options)}};
    const auto time = std::chrono::minutes(1) + std::chrono::milliseconds(pixels / pixelsPerMillisecond);
    PK_TRY(answer, askDecoder({request, std::move(handle)}, {time, pixels * memoryPerPixel}, stop));
    PK_TRY(memory, SharedMemory::openSealed(answer.handle));
    return EncodedFile{memory, plainTexts(answer.json["notices"])};
}

} // namespace

Result<QStringList> writePicture(const QString &path, const Image &image, const Metadata &metadata,
                                 const ExportOptions &options, const std::stop_token &stop)
{
    Result<EncodedFile> encoded = encode(image, metadata, options, stop);
    if (!encoded)
        return fail(encoded.error().kind, Text::tr("%1: cannot be written: %2").arg(path, encoded.error().message));
    PK_CHECK(writeFileAtomically(path, encoded->bytes()));
    for (QString &notice : encoded->notices)
        notice.prepend(path + ": ");
    return encoded->notices;
}

Result<QByteArray> encodePicture(const Image &image, const Metadata &metadata, const ExportOptions &options,
                                 const std::stop_token &stop)
{
    return encode(image, metadata, options, stop).map([](const EncodedFile &file) {
        return file.bytes().toByteArray();
    });
}

} // namespace pixkiln
