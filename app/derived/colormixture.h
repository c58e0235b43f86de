#pragma once

#include "core/base/matrix3.h"

#include <vector>

namespace pixkiln {

/// Red, green and blue, in 8-bit levels.
using Rgb = std::array<double, 3>;

/// How likely each color is among some pixels, as a mixture of a few Gaussians.
class ColorMixture
{
public:
    explicit ColorMixture(const std::vector<Rgb> &samples);

    /// The negative logarithm of the color's likelihood.
    double cost(const Rgb &color) const;

private:
    struct Gaussian {
        Rgb mean{};
        Matrix3 covariance, inverse;
        double offset = 0; ///< The cost at the mean.

        double cost(const Rgb &color) const;
    };

    static Gaussian fitted(const std::vector<Rgb> &samples, size_t total);
    void refit(const std::vector<std::vector<Rgb>> &clusters, size_t total);

    std::vector<Gaussian> m_parts;
};

} // namespace pixkiln
