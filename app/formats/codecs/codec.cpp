#include "formats/codecs/codec.h"

#include "core/base/text.h"

#include <atomic>
#include <cstring>

namespace pixkiln {
namespace {

template <typename Sample>
std::vector<Sample> rounded(std::span<const float> samples)
{
    constexpr float white = std::numeric_limits<Sample>::max();
    std::vector<Sample> levels(samples.size());
    // In this order, NaN becomes 0.
    std::ranges::transform(samples, levels.begin(),
                           [](float value) { return Sample(qRound(std::min(std::max(0.f, value), 1.f) * white)); });
    return levels;
}

} // namespace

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
    if (model == ColorModel::Cmyk && hasAlpha)
        cmykAlpha.resize(size_t(image.width()) * image.height() * bytesPerSample(depth));
    // Pre-fault the pages only if the size is plausible. If a header claims far more pixels than the file could hold,
    // memory is committed only as pixels are actually decoded.
    constexpr qint64 plausiblePixelsPerByte = 100;
    constexpr qint64 worthAThread = 1 << 18;
    const qint64 pixels = qint64(image.width()) * image.height();
    if (pixels > worthAThread && pixels < request.bytes.size() * plausiblePixelsPerByte)
        pager = std::jthread([memory = image.memory()] { memory->populate(); });
    return {};
}

int Decoded::channels() const
{
    return (model == ColorModel::Cmyk ? 4 : model == ColorModel::Rgb ? 3 : 1) + hasAlpha;
}

void Decoded::putRow(const void *samples, int y)
{
    if (model != ColorModel::Cmyk)
        return unpackRow(samples, channels(), image, y);
    const size_t bytes = bytesPerSample(image.depth()), width = image.width();
    const auto *pixel = static_cast<const uchar *>(samples);
    for (size_t x = 0; x < width; ++x, pixel += channels() * bytes) {
        std::memcpy(image.row(y) + 4 * x * bytes, pixel, 4 * bytes);
        if (hasAlpha)
            std::memcpy(&cmykAlpha[(y * width + x) * bytes], pixel + 4 * bytes, bytes);
    }
}

void Decoded::putScaledRow(std::span<const float> samples, int y)
{
    Q_ASSERT(samples.size() == size_t(image.width()) * channels());
    switch (image.depth()) {
    case Depth::Bits8: return putRow(rounded<quint8>(samples).data(), y);
    case Depth::Bits16: return putRow(rounded<quint16>(samples).data(), y);
    case Depth::Float: return putRow(samples.data(), y);
    }
}

void Decoded::setCodePoints(const CodePoints &points)
{
    space = spaceOf(points);
    hdr = points;
}

void Decoded::noteLostTail()
{
    notices.append(Text::tr("the file is cut off after its last pixel, so some metadata may be missing"));
}

void Decoded::noteExtraChannels()
{
    notices.append(Text::tr("the channels that are neither color nor transparency were left out"));
}

void Decoded::addComment(QByteArrayView text)
{
    // Many programs count the zero that ends a string in C.
    while (text.endsWith('\0'))
        text.chop(1);
    if (!text.isEmpty())
        metadata.texts.append({"Comment", text.toByteArray()});
}

bool isNeutral(const Image &image, float tolerance)
{
    std::atomic_bool neutral = true;
    forEachBand(image, [&](int top, int bottom) {
        std::vector<Rgba> pixels(image.width());
        for (int y = top; y < bottom && neutral; ++y) {
            loadRow(image, y, pixels);
            if (std::ranges::any_of(pixels, [&](const Rgba &pixel) {
                    return std::max(std::abs(pixel[0] - pixel[1]), std::abs(pixel[2] - pixel[1])) > tolerance;
                }))
                neutral = false;
        }
    });
    return neutral;
}

} // namespace pixkiln
