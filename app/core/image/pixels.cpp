#include "core/image/pixels.h"

#include <QThread>

#include <atomic>
#include <cstring>
#include <numeric>
#include <thread>

namespace pixkiln {
namespace {

template <typename Sample>
constexpr Sample full = std::is_floating_point_v<Sample> ? Sample(1) : std::numeric_limits<Sample>::max();

/// The indexes of the red and blue samples in a pixel.
template <typename Sample>
constexpr int red = sizeof(Sample) == 1 ? 2 : 0;
template <typename Sample>
constexpr int blue = 2 - red<Sample>;
static_assert(Q_BYTE_ORDER == Q_LITTLE_ENDIAN, "8-bit pixels are taken to be B, G, R, A in memory");

/// Calls `function` with a value of the type of `depth`'s samples.
template <typename Function>
void withSampleType(Depth depth, Function function)
{
    switch (depth) {
    case Depth::Bits8: return function(quint8(0));
    case Depth::Bits16: return function(quint16(0));
    case Depth::Float: return function(float(0));
    }
}

template <typename Sample>
Sample toSample(float value)
{
    if constexpr (std::is_floating_point_v<Sample>)
        return value;
    else // In this order, NaN becomes 0. NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative
        return Sample(std::min(std::max(0.f, value), 1.f) * full<Sample> + 0.5f);
}

template <typename Pixel>
void turn(const Image &stored, int orientation, Image &result)
{
    const bool fromRight = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool fromBottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    const uchar *origin =
        stored.row(fromBottom ? stored.height() - 1 : 0) + (fromRight ? stored.width() - 1 : 0) * sizeof(Pixel);
    qsizetype across = qsizetype(sizeof(Pixel)) * (fromRight ? -1 : 1), down = stored.stride() * (fromBottom ? -1 : 1);
    if (turnsSideways(orientation))
        std::swap(across, down);

    constexpr int block = 64; // Work in square blocks, so that reading columns stays in the CPU cache.
    forEachBand(result.height(), block, [&](int top, int bottom) {
        for (int left = 0; left < result.width(); left += block) {
            const int right = std::min(left + block, result.width());
            for (int y = top; y < bottom; ++y) {
                uchar *row = result.row(y);
                for (int x = left; x < right; ++x)
                    std::memcpy(row + x * sizeof(Pixel), origin + y * down + x * across, sizeof(Pixel));
            }
        }
    });
}

} // namespace

void forEachBand(int rows, int rowsEach, const std::function<void(int, int)> &work)
{
    const int bands = (rows + rowsEach - 1) / rowsEach;
    std::atomic_int next = 0;
    const auto run = [&] {
        for (int band = next++; band < bands; band = next++)
            work(band * rowsEach, std::min(rows, (band + 1) * rowsEach));
    };
    std::vector<std::jthread> helpers;
    for (int count = std::min(bands, QThread::idealThreadCount()); count > 1; --count)
        helpers.emplace_back(run);
    run();
}

void forEachBand(const Image &image, const std::function<void(int, int)> &work)
{
    constexpr int pixelsEach = 1 << 18;
    forEachBand(image.height(), std::max(1, pixelsEach / image.width()), work);
}

void unpackRow(const void *samples, int channels, Image &image, int y)
{
    withSampleType(image.depth(), [&]<typename Sample>(Sample) {
        const auto *in = static_cast<const Sample *>(samples);
        auto *out = reinterpret_cast<Sample *>(image.row(y));
        const int step = channels >= 3 ? 1 : 0;
        for (int x = image.width(); x > 0; --x, in += channels, out += 4) {
            out[red<Sample>] = in[0];
            out[1] = in[step];
            out[blue<Sample>] = in[2 * step];
            out[3] = channels % 2 == 0 ? in[channels - 1] : full<Sample>;
        }
    });
}

void packRow(const Image &image, int y, int channels, void *samples)
{
    withSampleType(image.depth(), [&]<typename Sample>(Sample) {
        const auto *in = reinterpret_cast<const Sample *>(image.row(y));
        auto *out = static_cast<Sample *>(samples);
        for (int x = image.width(); x > 0; --x, in += 4, out += channels) {
            if (channels >= 3)
                out[0] = in[red<Sample>], out[1] = in[1], out[2] = in[blue<Sample>];
            else
                out[0] = in[1];
            if (channels % 2 == 0)
                out[channels - 1] = in[3];
        }
    });
}

bool isOpaque(const Image &image)
{
    if (image.isKnownOpaque() || image.depth() == Depth::Float)
        return !image.hasTransparency();
    // At both 8 and 16 bits, alpha is the most significant quarter of a pixel's bits.
    std::atomic_bool opaque = true;
    const auto scan = [&]<typename Pixel>(Pixel common) {
        forEachBand(image, [&](int top, int bottom) {
            for (int y = top; y < bottom && opaque; ++y) {
                const auto *pixels = reinterpret_cast<const Pixel *>(image.row(y));
                if (~std::accumulate(pixels, pixels + image.width(), common, std::bit_and()) >> 6 * sizeof(Pixel))
                    opaque = false;
            }
        });
    };
    image.depth() == Depth::Bits8 ? scan(~quint32()) : scan(~quint64());
    return opaque;
}

void loadRow(const Image &image, int y, std::span<Rgba> pixels)
{
    withSampleType(image.depth(), [&]<typename Sample>(Sample) {
        const auto *in = reinterpret_cast<const Sample *>(image.row(y));
        constexpr float most = full<Sample>;
        for (Rgba &pixel : pixels) {
            pixel = {in[red<Sample>] / most, in[1] / most, in[blue<Sample>] / most, in[3] / most};
            in += 4;
        }
    });
}

void storeRow(std::span<const Rgba> pixels, Image &image, int y)
{
    withSampleType(image.depth(), [&]<typename Sample>(Sample) {
        auto *out = reinterpret_cast<Sample *>(image.row(y));
        for (const Rgba &pixel : pixels) {
            out[red<Sample>] = toSample<Sample>(pixel[0]);
            out[1] = toSample<Sample>(pixel[1]);
            out[blue<Sample>] = toSample<Sample>(pixel[2]);
            out[3] = toSample<Sample>(pixel[3]);
            out += 4;
        }
    });
}

Result<Image> mapRows(const Image &image, Depth depth, const std::function<void(std::span<Rgba>)> &change)
{
    PK_TRY(result, Image::create(image.size(), depth));
    result.setColorSpace(image.colorSpace());
    result.setKnownOpaque(image.isKnownOpaque());
    forEachBand(image, [&](int top, int bottom) {
        std::vector<Rgba> pixels(image.width());
        for (int y = top; y < bottom; ++y) {
            loadRow(image, y, pixels);
            if (change)
                change(pixels);
            storeRow(pixels, result, y);
        }
    });
    return result;
}

Result<Image> upright(const Image &stored, int orientation)
{
    if (orientation < 2 || orientation > 8)
        return stored;
    const QSize size = turnsSideways(orientation) ? stored.size().transposed() : stored.size();
    PK_TRY(result, Image::create(size, stored.depth()));
    result.setColorSpace(stored.colorSpace());
    result.setKnownOpaque(stored.isKnownOpaque());
    result.memory()->populate();
    withSampleType(stored.depth(),
                   [&]<typename Sample>(Sample) { turn<std::array<Sample, 4>>(stored, orientation, result); });
    return result;
}

} // namespace pixkiln
