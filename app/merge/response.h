#pragma once

#include "merge/raster.h"

// A camera's JPEG has a tone curve of the maker's own, so twice the value is not twice the light, even after the curve
// of its color space is undone. That response, and the exposures, are recovered from how the same points of the scene
// appear in frames that are neighbors in exposure.

namespace pixkiln::merge {

/// A channel that has the value `darker` in one frame has `brighter` in the other.
struct TonePair {
    float darker = 0, brighter = 0;
    int samples = 0; ///< How many points say so.
};

/// For red, green and blue, a few dozen pairs from dark to light. Each is a median, so what has moved hardly counts.
using Comparison = std::array<std::vector<TonePair>, 3>;

/// `motion` leads from `darker` to `brighter`.
Comparison compareTones(const Image &darker, const Image &brighter, const Matrix3 &motion);

/// From a frame's values to linear light.
class Response
{
public:
    /// The response of a camera that follows `curve` exactly.
    explicit Response(const TransferCurve &curve);
    /// The response under which each of `comparisons` is best explained by one ratio of exposures.
    ///
    /// Pixels cannot tell a response from any power of it: squaring the light just doubles the stops between the
    /// frames. This chooses the power that leaves the middle tones with the contrast that `curve` gives them.
    Response(const TransferCurve &curve, const std::vector<Comparison> &comparisons);

    /// Chooses another power. Middle gray stays as it is.
    void raiseTo(double power);

    float light(float value) const
    {
        const float position = value * tableSteps;
        if (position < 0 || position >= tableSteps)
            return float(exactLight(value));
        const auto index = size_t(position);
        return mix(m_table[index], m_table[index + 1], position - float(index));
    }

    /// By how many stops the brighter frame is brighter, in each channel. They differ if the white balance does.
    /// Nothing if the frames have no tones in common.
    std::optional<std::array<double, 3>> stopsIn(const Comparison &comparison) const;

private:
    static constexpr int tableSteps = 1024;

    double exactLight(double value) const;
    double stopsIn(const TonePair &pair) const;
    double medianStops(const std::vector<TonePair> &pairs) const;
    double errorOf(const TonePair &pair) const;
    void refit(const std::vector<Comparison> &comparisons, double outlierStops);
    void tabulate();

    TransferCurve m_curve;
    std::vector<double> m_corrections; ///< The stops to add to the curve's light, at evenly spaced values.
    double m_power = 1;
    std::vector<float> m_table;
};

} // namespace pixkiln::merge
