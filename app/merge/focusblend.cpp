#include "merge/focusblend.h"

namespace pixkiln::merge {
namespace {

constexpr int coarsestSide = 48;
constexpr float leastSharpness = 1e-12f;

/// Adds `coarser`, enlarged to twice its size and times `sign`, to `level`.
void addEnlarged(Raster<Rgba> &level, const Raster<Rgba> &coarser, float sign)
{
    forEachPixel(level.size(), [&](int x, int y) { level(x, y) = level(x, y) + coarser.enlarged(2, x, y) * sign; });
}

/// The energy of the `detail` around each pixel, together with that of the finer levels. Without those, a coarse level
/// would prefer the frames in which something bright spreads its blur furthest, and that would leave a halo.
Raster<float> sharpnessOf(const Raster<Rgba> &detail, const Raster<float> &finer)
{
    Raster<float> energy(detail.size());
    const bool isFinest = finer.values().empty();
    forEachPixel(detail.size(), [&](int x, int y) {
        const Rgba &pixel = detail(x, y);
        energy(x, y) = 0.3f * pixel[0] * pixel[0] + 0.59f * pixel[1] * pixel[1] + 0.11f * pixel[2] * pixel[2];
    });
    energy = blurred(energy, isFinest ? 5 : 2);
    if (!isFinest)
        forEachPixel(detail.size(), [&](int x, int y) { energy(x, y) += 4 * finer(x, y); });
    return energy;
}

} // namespace

void FocusBlend::add(Raster<Rgba> frame)
{
    Raster<float> finer;
    size_t level = 0;
    for (; level == 0 || frame.longerSide() > coarsestSide; ++level) {
        Raster<Rgba> coarser = halved(frame);
        addEnlarged(frame, coarser, -1);
        const Raster<float> sharpness = sharpnessOf(frame, finer);
        addLevel(level, std::exchange(frame, std::move(coarser)), sharpness);
        finer = halved(sharpness);
    }
    // What is left comes from the sharp frames too: blur mixes light, which raises the mean of the stored values.
    addLevel(level, std::move(frame), finer);
}

/// A frame's weight is the eighth power of its sharpness. That would overflow, so a level keeps the eighth root of the
/// sum of the weights.
void FocusBlend::addLevel(size_t level, Raster<Rgba> detail, const Raster<float> &sharpness)
{
    if (level == m_levels.size()) {
        forEachPixel(detail.size(), [&](int x, int y) { detail(x, y)[3] = sharpness(x, y) + leastSharpness; });
        m_levels.push_back(std::move(detail));
        return;
    }
    Raster<Rgba> &blend = m_levels[level];
    forEachPixel(detail.size(), [&](int x, int y) {
        const float own = sharpness(x, y) + leastSharpness, others = blend(x, y)[3], most = std::max(own, others);
        const float ratio = std::max(std::min(own, others) / most, 0.01f);
        const float squared = ratio * ratio, lesser = squared * squared * squared * squared;
        blend(x, y) = mix(blend(x, y), detail(x, y), (own > others ? 1 : lesser) / (1 + lesser));
        blend(x, y)[3] = most * std::sqrt(std::sqrt(std::sqrt(1 + lesser)));
    });
}

Raster<Rgba> FocusBlend::take()
{
    for (; m_levels.size() > 1; m_levels.pop_back())
        addEnlarged(m_levels[m_levels.size() - 2], m_levels.back(), 1);
    return std::move(m_levels.front());
}

} // namespace pixkiln::merge
