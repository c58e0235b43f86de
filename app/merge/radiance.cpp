#include "merge/radiance.h"

#include "merge/highlightfill.h"

namespace pixkiln::merge {
namespace {

/// Between these values of its highest channel, a pixel goes from being trusted to being clipped.
constexpr float nearlyClipped = 0.85f, clipped = 0.97f;
/// Differences between values below this one are put down to noise.
constexpr float noiseLevel = 0.045f;

float unclipped(float value)
{
    return 1 - smoothstep(nearlyClipped, clipped, value);
}

/// A longer exposure has gathered more photons, and so has less noise. Near black, the camera's own noise prevails.
float weightOf(float value, float exposure)
{
    return exposure * unclipped(value) * (value * value + 1e-4f) / (value * value + 0.02f);
}

Rgba cappedAt(const Rgba &light, float ceiling)
{
    return {std::min(light[0], ceiling), std::min(light[1], ceiling), std::min(light[2], ceiling), 0};
}

/// How much two colors differ, from 0 to nearly 1. For bright grays, one stop gives about 0.25.
float difference(const Rgba &a, const Rgba &b, float noise)
{
    const float floor = 0.25f * maxRgb(a + b) + noise;
    float most = 0;
    for (size_t channel = 0; channel < 3; ++channel)
        most = std::max(most, std::abs(a[channel] - b[channel]) / (std::abs(a[channel] + b[channel]) + floor));
    return most;
}

/// Turns `differences` into a mask of those that are too large for noise, or for a flaw of the response. Both of these
/// depend on the brightness, so each half stop of `lights` has its own threshold.
void keepUnusual(Raster<float> &differences, const Raster<float> &lights)
{
    constexpr int bands = 64, sampling = 7;
    const auto bandOf = [](float light) {
        return size_t(std::clamp(int(2 * std::log2(std::max(light, 1e-9f)) + bands / 2.f), 0, bands - 1));
    };
    std::array<std::vector<float>, bands> samples;
    for (size_t cell = 0; cell < lights.values().size(); cell += sampling)
        samples[bandOf(lights.values()[cell])].push_back(differences.values()[cell]);
    std::array<float, bands> thresholds{};
    std::ranges::transform(samples, thresholds.begin(), [](std::vector<float> &band) {
        // The lower quartile still tells the noise if most of the band has moved.
        const auto quartile = band.begin() + std::ssize(band) / 4;
        std::ranges::nth_element(band, quartile);
        return std::clamp(band.empty() ? 0 : 4.5f * *quartile, 0.05f, 0.14f);
    });
    forEachPixel(differences.size(), [&](int x, int y) {
        const float threshold = thresholds[bandOf(lights(x, y))];
        differences(x, y) = smoothstep(threshold, 1.6f * threshold, differences(x, y));
    });
}

/// Grows a mask by nearly `radius` with a soft edge, closes the gaps in it, and drops lone specks.
Raster<float> grown(const Raster<float> &mask, int radius)
{
    Raster<float> result = blurred(mask, radius);
    forEachPixel(result.size(), [&](int x, int y) { result(x, y) = smoothstep(0.03f, 0.2f, result(x, y)); });
    return result;
}

/// Adds to a mask all the areas of which it covers a good part. A face that has turned a little differs only here and
/// there, and yet none of it may be mixed from two frames.
Raster<float> withBusyAreas(Raster<float> mask)
{
    constexpr int reduction = 4, radiiAcross = 22;
    const Raster<float> small = halved(halved(mask));
    const Raster<float> density = blurred(small, std::max(2, small.longerSide() / radiiAcross));
    forEachPixel(mask.size(), [&](int x, int y) {
        mask(x, y) = std::max(mask(x, y), smoothstep(0.08f, 0.3f, density.enlarged(reduction, x, y)));
    });
    return mask;
}

} // namespace

struct RadianceMap::Exposure {
    float amount;  ///< The reference has 1.
    float ceiling; ///< The frame is clipped above this light.
};

/// Both have a value for each square.
struct RadianceMap::Masks {
    Raster<float> moved; ///< Where the frame shows something else than the map.
    /// Where it does so in the map's clipped highlights. This one is tighter, since what it covers cannot be recovered.
    Raster<float> hidden;
};

RadianceMap::RadianceMap(Raster<Rgba> reference, const Response &response)
    : m_response(response), m_light(std::move(reference)), m_measured(m_light.size()),
      m_cellSide(std::max(2, m_light.longerSide() / 1500)), m_longestExposure(cellsOf(m_light.size(), m_cellSide), 1)
{
    m_referenceCeiling = m_highestCeiling = toLight(m_light, {}).ceiling;
    forEachPixel(m_light.size(), [&](int x, int y) {
        float &value = m_light(x, y)[3];
        m_measured(x, y) = unclipped(value);
        value = weightOf(value, 1);
    });
}

/// In place of alpha, each pixel keeps the highest of the values that it had.
RadianceMap::Exposure RadianceMap::toLight(Raster<Rgba> &frame, const std::array<double, 3> &stops) const
{
    const Rgba gains{float(std::exp2(-stops[0])), float(std::exp2(-stops[1])), float(std::exp2(-stops[2])), 0};
    forEachPixel(frame.size(), [&](int x, int y) {
        Rgba &pixel = frame(x, y);
        pixel[3] = maxRgb(pixel);
        for (size_t channel = 0; channel < 3; ++channel)
            pixel[channel] = m_response.light(pixel[channel]) * gains[channel];
    });
    return {1 / gains[1], m_response.light((nearlyClipped + clipped) / 2) * gains[1]};
}

RadianceMap::Masks RadianceMap::findMovement(const Raster<Rgba> &frame, const Exposure &exposure) const
{
    const QSize cells = m_longestExposure.size();
    Raster<float> differences(cells), lights(cells), hidden(cells);
    const float noise = m_response.light(noiseLevel);
    forEachPixel(cells, [&](int column, int row) {
        const float cellNoise = noise / std::min(exposure.amount, m_longestExposure(column, row));
        Rgba known{}, seen{};
        float count = 0, conflicts = 0;
        forEachInCell(frame.size(), m_cellSide, column, row, [&](int x, int y) {
            // A clipped pixel only says that the light is at least so bright, so both sides are cut off there.
            const bool isClipped = m_measured(x, y) < 0.5f;
            const float ceiling = std::min(exposure.ceiling, isClipped ? 0.7f * maxRgb(m_light(x, y)) : 1e30f);
            const Rgba a = cappedAt(m_light(x, y), ceiling), b = cappedAt(frame(x, y), ceiling);
            known = known + a, seen = seen + b, ++count;
            if (isClipped)
                conflicts += smoothstep(0.15f, 0.3f, difference(a, b, cellNoise));
        });
        differences(column, row) = difference(known, seen, cellNoise * count);
        lights(column, row) = maxRgb(known + seen) / (2 * count);
        hidden(column, row) = conflicts / count;
    });
    keepUnusual(differences, lights);
    return {withBusyAreas(grown(differences, 5)), grown(hidden, 2)};
}

void RadianceMap::add(Raster<Rgba> frame, const std::array<double, 3> &stops)
{
    const Exposure exposure = toLight(frame, stops);
    const Masks masks = findMovement(frame, exposure);
    const bool seesHigher = exposure.ceiling > m_highestCeiling;
    m_highestCeiling = std::max(m_highestCeiling, exposure.ceiling);

    forEachPixel(frame.size(), [&](int x, int y) {
        Rgba &light = m_light(x, y);
        float &measured = m_measured(x, y);
        const float value = frame(x, y)[3], agrees = 1 - masks.moved.enlarged(m_cellSide, x, y);
        const float weight = weightOf(value, exposure.amount);
        // Measured light is averaged with the frame. A lower bound is replaced by it, if it can see higher.
        const float averaged = measured * agrees;
        const bool replaces = seesHigher && measured < 1 && masks.hidden.enlarged(m_cellSide, x, y) < 0.5f;
        const float replaced = replaces ? 1 - measured : 0;
        const float total = light[3] + (averaged + replaced) * weight;
        light = mix(light, frame(x, y), replaced + averaged * weight / (weight + light[3] + 1e-20f));
        light[3] = total;
        measured += replaced * unclipped(value);
    });
    forEachPixel(m_longestExposure.size(), [&](int x, int y) {
        if (masks.moved(x, y) < 0.5f)
            m_longestExposure(x, y) = std::max(m_longestExposure(x, y), exposure.amount);
    });
}

Raster<Rgba> RadianceMap::take(float gain)
{
    // Light that is clipped even in the darkest frame is as good as it gets. Other clipped light was hidden there.
    Raster<float> holes = std::move(m_measured);
    forEachPixel(holes.size(), [&](int x, int y) {
        holes(x, y) = (1 - holes(x, y)) * (1 - smoothstep(0.6f, 0.9f, maxRgb(m_light(x, y)) / m_highestCeiling));
    });
    fillHighlights(m_light, holes, m_referenceCeiling);
    forEachPixel(m_light.size(), [&](int x, int y) { m_light(x, y) = m_light(x, y) * gain; });
    return std::move(m_light);
}

} // namespace pixkiln::merge
