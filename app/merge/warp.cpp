#include "merge/warp.h"

#include <numbers>

namespace pixkiln::merge {
namespace {

constexpr int lobes = 3, taps = 2 * lobes, phases = 128;
using Weights = std::array<float, taps>;

/// The filter's weights for each of the `phases` places between two pixels.
std::vector<Weights> lanczosWeights()
{
    const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(std::numbers::pi * x) / (std::numbers::pi * x); };
    std::vector<Weights> table(phases);
    for (int phase = 0; phase < phases; ++phase) {
        float sum = 0;
        for (int tap = 0; tap < taps; ++tap) {
            const double distance = tap - (lobes - 1) - double(phase) / phases;
            sum += table[phase][tap] = float(sinc(distance) * sinc(distance / lobes));
        }
        for (float &weight : table[phase])
            weight /= sum;
    }
    return table;
}

/// The pixels of `frame` in `part`. Where that lies beyond the frame's edges, it repeats them.
Raster<Rgba> partOf(const Image &frame, const QRect &part)
{
    Raster<Rgba> result(part.size());
    const auto copy = [&]<typename Sample>(Sample full, int red) {
        const float scale = 1 / float(full);
        for (int y = 0; y < part.height(); ++y) {
            const auto *row =
                reinterpret_cast<const Sample *>(frame.row(std::clamp(part.y() + y, 0, frame.height() - 1)));
            for (int x = 0; x < part.width(); ++x) {
                const Sample *pixel = row + 4 * std::clamp(part.x() + x, 0, frame.width() - 1);
                result(x, y) = Rgba{float(pixel[red]), float(pixel[1]), float(pixel[2 - red]), 0} * scale;
            }
        }
    };
    switch (frame.depth()) {
    case Depth::Bits8: copy(quint8(0xff), 2); break;
    case Depth::Bits16: copy(quint16(0xffff), 0); break;
    case Depth::Float: copy(1.f, 0); break;
    }
    return result;
}

/// `place` must be at least `lobes` pixels from the edges.
Rgba resampled(const Raster<Rgba> &source, QPointF place, const std::vector<Weights> &table)
{
    const auto x = unsigned(place.x() * phases) - phases / 2, y = unsigned(place.y() * phases) - phases / 2;
    const Weights &across = table[x % phases], &down = table[y % phases];
    Rgba sum{};
    for (int row = 0; row < taps; ++row) {
        const Rgba *pixels = &source(int(x / phases) - (lobes - 1), int(y / phases) - (lobes - 1) + row);
        Rgba line{};
        for (int column = 0; column < taps; ++column)
            line = line + pixels[column] * across[column];
        sum = sum + line * down[row];
    }
    return sum;
}

} // namespace

std::vector<Matrix3> motionsFrom(size_t reference, const std::vector<Matrix3> &toNext)
{
    std::vector<Matrix3> motions(toNext.size() + 1);
    for (size_t frame = reference + 1; frame < motions.size(); ++frame)
        motions[frame] = toNext[frame - 1] * motions[frame - 1];
    for (size_t frame = reference; frame > 0; --frame)
        motions[frame - 1] = toNext[frame - 1].inverted().value_or(Matrix3()) * motions[frame];
    return motions;
}

QRect commonArea(const std::vector<Matrix3> &motions, QSize size)
{
    const QRectF all({}, size);
    double left = 0, top = 0, right = size.width(), bottom = size.height();
    for (const Matrix3 &motion : motions) {
        const Matrix3 back = motion.inverted().value_or(Matrix3());
        left = std::max({left, back.map(all.topLeft()).x(), back.map(all.bottomLeft()).x()});
        top = std::max({top, back.map(all.topLeft()).y(), back.map(all.topRight()).y()});
        right = std::min({right, back.map(all.topRight()).x(), back.map(all.bottomRight()).x()});
        bottom = std::min({bottom, back.map(all.bottomLeft()).y(), back.map(all.bottomRight()).y()});
    }
    // Rounding to the nearest pixel lets frames from a tripod keep their size.
    return {QPoint(qRound(left), qRound(top)), QSize(qRound(right) - qRound(left), qRound(bottom) - qRound(top))};
}

Raster<Rgba> warped(const Image &frame, const Matrix3 &motion, const QRect &area)
{
    if (motion == Matrix3())
        return partOf(frame, area);

    // Each tile converts the part of the frame that it needs to floats once, rather than once for each tap.
    constexpr int tileWidth = 256, tileHeight = 64, margin = lobes + 1;
    const std::vector<Weights> table = lanczosWeights();
    const Matrix3 toFrame = motion * Matrix3{{1, 0, double(area.x()), 0, 1, double(area.y()), 0, 0, 1}};
    Raster<Rgba> result(area.size());
    forEachBand(area.height(), tileHeight, [&](int top, int bottom) {
        for (int left = 0; left < area.width(); left += tileWidth) {
            const QRect tile(left, top, std::min(tileWidth, area.width() - left), bottom - top);
            const std::optional<QRectF> bounds = toFrame.mapBounds(tile);
            if (!bounds)
                continue;
            const QRect part = bounds->toAlignedRect().adjusted(-margin, -margin, margin, margin);
            const Raster<Rgba> source = partOf(frame, part);
            for (int y = top; y < bottom; ++y) {
                for (int x = left; x <= tile.right(); ++x)
                    result(x, y) = resampled(source, toFrame.map({x + 0.5, y + 0.5}) - part.topLeft(), table);
            }
        }
    });
    return result;
}

} // namespace pixkiln::merge
