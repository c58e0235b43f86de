#include "core/image/image.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>
#include <atomic>

namespace pixkiln {
namespace {

template <typename Channel>
bool anyAlphaBelow(const Image &image, Channel full)
{
    for (int y = 0; y < image.height(); ++y) {
        const auto *channels = reinterpret_cast<const Channel *>(image.row(y));
        bool below = false;
        for (int x = 0; x < image.width(); ++x)
            below |= channels[4 * x + 3] < full;
        if (below)
            return true;
    }
    return false;
}

template <typename Channel>
void storeLevels(uchar *pixel, const std::array<double, 4> &values)
{
    std::ranges::transform(values, reinterpret_cast<Channel *>(pixel), [](double value) {
        return Channel(qRound(std::clamp(value, 0., 1.) * std::numeric_limits<Channel>::max()));
    });
}

} // namespace

Result<> checkPictureSize(qint64 width, qint64 height)
{
    if (width < 1 || height < 1)
        return fail(Error::Kind::Invalid, Text::tr("a picture of %1 × %2 has no pixels").arg(width).arg(height));
    if (width > limits::pictureSide || height > limits::pictureSide || width * height > limits::picturePixels) {
        return fail(Error::Kind::Limit, Text::tr("%1 × %2 is past the limit of %3 megapixels and %4 pixels a side")
                                            .arg(width)
                                            .arg(height)
                                            .arg(limits::picturePixels / 1'000'000)
                                            .arg(limits::pictureSide));
    }
    return {};
}

Image::Image(std::shared_ptr<SharedMemory> memory, QSize size, Depth depth, qsizetype stride)
    : m_memory(std::move(memory)), m_size(size), m_depth(depth), m_stride(stride)
{
    Q_ASSERT(stride % bytesPerPixel(depth) == 0 && stride >= qsizetype(size.width()) * bytesPerPixel(depth));
    Q_ASSERT(size_t(stride * size.height()) <= m_memory->size());
    static std::atomic<quint64> lastId;
    m_id = ++lastId;
}

Result<Image> Image::create(QSize size, Depth depth, qsizetype stride)
{
    PK_CHECK(checkPictureSize(size.width(), size.height()));
    if (stride == 0)
        stride = qsizetype(size.width()) * bytesPerPixel(depth);
    PK_TRY(memory, SharedMemory::create(stride * size.height()));
    return Image(std::move(memory), size, depth, stride);
}

Color Image::pixel(int x, int y) const
{
    const uchar *bytes = row(y) + qsizetype(x) * bytesPerPixel(m_depth);
    if (m_depth == Depth::Bits8)
        return {bytes[2] / 255., bytes[1] / 255., bytes[0] / 255., bytes[3] / 255.};
    if (m_depth == Depth::Bits16) {
        const auto *words = reinterpret_cast<const quint16 *>(bytes);
        return {words[0] / 65535., words[1] / 65535., words[2] / 65535., words[3] / 65535.};
    }
    const auto *floats = reinterpret_cast<const float *>(bytes);
    return {floats[0], floats[1], floats[2], floats[3]};
}

void Image::setPixel(int x, int y, const Color &color)
{
    uchar *bytes = row(y) + qsizetype(x) * bytesPerPixel(m_depth);
    if (m_depth == Depth::Bits8)
        storeLevels<uchar>(bytes, {color.b, color.g, color.r, color.a});
    else if (m_depth == Depth::Bits16)
        storeLevels<quint16>(bytes, {color.r, color.g, color.b, color.a});
    else
        std::ranges::copy(std::array{float(color.r), float(color.g), float(color.b), float(color.a)},
                          reinterpret_cast<float *>(bytes));
}

bool Image::hasTransparency() const
{
    if (m_knownOpaque)
        return false;
    switch (m_depth) {
    case Depth::Bits8: return anyAlphaBelow<uchar>(*this, 0xff);
    case Depth::Bits16: return anyAlphaBelow<quint16>(*this, 0xffff);
    case Depth::Float: break;
    }
    return anyAlphaBelow(*this, 1.f);
}

} // namespace pixkiln
