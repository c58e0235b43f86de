#include "formats/pipeline/hdr.h"

#include <cmath>

namespace pixkiln {
namespace {

constexpr double whiteNits = 203, pqNits = 10'000, hlgNits = 1000;
constexpr double m1 = 2610. / 16384, m2 = 2523. / 32, c1 = 3424. / 4096, c2 = 2413. / 128, c3 = 2392. / 128;

double pqToLight(double signal)
{
    const double power = std::pow(signal, 1 / m2);
    return std::pow(std::max(power - c1, 0.) / (c2 - c3 * power), 1 / m1) * pqNits / whiteNits;
}

double lightToPq(double light)
{
    const double power = std::pow(std::clamp(light * whiteNits / pqNits, 0., 1.), m1);
    return std::pow((c1 + c2 * power) / (1 + c3 * power), m2);
}

/// The light of the scene, from 0 to 1.
double hlgToScene(double signal)
{
    constexpr double a = 0.17883277, b = 0.28466892, c = 0.55991073;
    return signal <= 0.5 ? signal * signal / 3 : (std::exp((signal - c) / a) + b) / 12;
}

} // namespace

Result<Image> fromHdrCurve(const Image &image, int transfer)
{
    const bool isHlg = transfer == CodePoints::hlg;
    std::vector<double> table(1 << 16);
    for (size_t level = 0; level < table.size(); ++level)
        table[level] = (isHlg ? hlgToScene : pqToLight)(double(level) / 65535);
    const ColorSpace &space = image.colorSpace();
    return mapRows(image, Depth::Float, [&](std::span<Rgba> pixels) {
        for (Rgba &pixel : pixels) {
            const auto at = [&](size_t channel) {
                return table[std::lround(std::clamp(pixel[channel], 0.f, 1.f) * 65535)];
            };
            const std::array light{at(0), at(1), at(2)};
            // An HLG screen adds a gamma of 1.2 to the luminance.
            const double gain = isHlg ? std::pow((space.toXyz * light)[1], 0.2) * hlgNits / whiteNits : 1;
            for (size_t channel = 0; channel < 3; ++channel)
                pixel[channel] = float(space.curve.fromLinear(light[channel] * gain));
        }
    });
}

Result<Image> toPq(const Image &image)
{
    return mapRows(image, Depth::Bits16, [&](std::span<Rgba> pixels) {
        for (Rgba &pixel : pixels) {
            for (float &value : std::span(pixel).first<3>())
                value = float(lightToPq(image.colorSpace().curve.toLinear(value)));
        }
    });
}

double peakOf(const Image &image)
{
    std::vector<float> highest(image.height());
    forEachBand(image, [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y) {
            for (const Rgba &pixel : std::span(reinterpret_cast<const Rgba *>(image.row(y)), image.width()))
                highest[y] = std::max({highest[y], pixel[0], pixel[1], pixel[2]});
        }
    });
    const double peak = image.colorSpace().curve.toLinear(std::ranges::max(highest));
    return peak > 1.001 ? peak : 1;
}

Result<Image> rolledOff(const Image &image, double peak)
{
    // This works on the square roots of the light.
    const TransferCurve &curve = image.colorSpace().curve;
    const auto bent = [white = std::sqrt(peak)](double value) {
        constexpr double knee = 0.6;
        const double above = std::max(value - knee, 0.);
        return std::min(value, knee) + above / (1 + above * (1 / (1 - knee) - 1 / (white - knee)));
    };
    return mapRows(image, Depth::Bits16, [&](std::span<Rgba> pixels) {
        for (Rgba &pixel : pixels) {
            const auto rootOf = [&](size_t channel) { return std::sqrt(std::max(curve.toLinear(pixel[channel]), 0.)); };
            const std::array roots{rootOf(0), rootOf(1), rootOf(2)};
            const auto [low, high] = std::ranges::minmax(roots);
            const double spread = (bent(high) - bent(low)) / std::max(high - low, 1e-6);
            for (size_t channel = 0; channel < 3; ++channel)
                pixel[channel] = float(curve.fromLinear(std::pow(bent(low) + (roots[channel] - low) * spread, 2)));
        }
    });
}

} // namespace pixkiln
