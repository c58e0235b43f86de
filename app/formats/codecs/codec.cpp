#include "formats/codecs/codec.h"

namespace pixkiln {

Result<> Decoded::setSize(qint64 width, qint64 height)
{
    PK_CHECK(checkPictureSize(width, height));
    size = QSize(int(width), int(height));
    return {};
}

Result<> Decoded::allocate(const DecodeRequest &request, Depth depth, QSize reduced)
{
    PK_TRY(created, Image::create(reduced.isValid() ? reduced : size, depth));
    image = created;
    // Pre-fault the pages only if the size is plausible. If a header claims far more pixels than the file could hold,
    // memory is committed only as pixels are actually decoded.
    constexpr qint64 plausiblePixelsPerByte = 100;
    constexpr qint64 worthAThread = 1 << 18;
    const qint64 pixels = qint64(image.width()) * image.height();
    if (pixels > worthAThread && pixels < request.bytes.size() * plausiblePixelsPerByte)
        pager = std::jthread([memory = image.memory()] { memory->populate(); });
    return {};
}

} // namespace pixkiln
