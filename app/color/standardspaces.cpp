#include "color/standardspaces.h"

#include <algorithm>
#include <cmath>

namespace pixkiln {
namespace {

constexpr QPointF d65(0.3127, 0.3290), d50(0.3457, 0.3585), illuminantC(0.310, 0.316), acesWhite(0.32168, 0.33767);

struct Standard {
    const char *name;
    int codePoint; ///< 0 if it has none.
    Primaries primaries;
};

constexpr Standard adobe{"Adobe RGB compatible", 0, {{0.64, 0.33}, {0.21, 0.71}, {0.15, 0.06}, d65}};
constexpr Standard proPhoto{"ProPhoto RGB compatible", 0, {{0.7347, 0.2653}, {0.1596, 0.8404}, {0.0366, 0.0001}, d50}};
constexpr std::array standards{
    Standard{"Rec. 709", CodePoints::rec709, {{0.64, 0.33}, {0.30, 0.60}, {0.15, 0.06}, d65}},
    Standard{"Rec. 2020", CodePoints::rec2020, {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, d65}},
    Standard{"Display P3", CodePoints::displayP3, {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, d65}},
    Standard{"DCI-P3", 11, {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, {0.314, 0.351}}},
    Standard{"NTSC 1953", 4, {{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, illuminantC}},
    Standard{"PAL", 5, {{0.64, 0.33}, {0.29, 0.60}, {0.15, 0.06}, d65}},
    Standard{"SMPTE 170M", 6, {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, d65}},
    Standard{"SMPTE 240M", 7, {{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, d65}},
    Standard{"Generic film", 8, {{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, illuminantC}},
    Standard{"EBU 3213", 22, {{0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}, d65}},
    Standard{"ACES AP0", 0, {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, acesWhite}},
    Standard{"ACEScg", 0, {{0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, acesWhite}},
    adobe,
    proPhoto,
};

/// Programs round chromaticities differently.
bool areAlike(const Primaries &a, const Primaries &b)
{
    return std::ranges::all_of(std::array{&Primaries::red, &Primaries::green, &Primaries::blue, &Primaries::white},
                               [&](auto corner) { return (a.*corner - b.*corner).manhattanLength() < 0.002; });
}

ColorSpace spaceOf(const Standard &standard, const TransferCurve &curve)
{
    return makeSpace(standard.name, standard.primaries, curve).value_or(ColorSpace());
}

} // namespace

ColorSpace spaceOf(const CodePoints &points)
{
    TransferCurve curve;
    for (const auto &[number, gamma] : {std::pair(4, 2.2), {5, 2.8}, {CodePoints::linear, 1}, {17, 2.6}}) {
        if (points.transfer == number)
            curve = TransferCurve::power(gamma);
    }
    const auto *found = std::ranges::find(standards, std::max(points.primaries, 1), &Standard::codePoint);
    return statedSpace((found == standards.end() ? standards.front() : *found).primaries, curve).value_or(ColorSpace());
}

std::optional<ColorSpace> statedSpace(const Primaries &primaries, const TransferCurve &curve)
{
    if (!isUsable({.curve = curve}))
        return {};
    const auto *standard =
        std::ranges::find_if(standards, [&](const Standard &each) { return areAlike(each.primaries, primaries); });
    if (standard == standards.begin() && curve == TransferCurve())
        return ColorSpace();
    if (standard != standards.end())
        return spaceOf(*standard, curve);
    return makeSpace(QStringLiteral("RGB"), primaries, curve);
}

std::optional<ColorSpace> spaceWithGamma(const Primaries &primaries, double gamma)
{
    const bool meansSrgb = std::abs(gamma - 2.2) < 0.03 && areAlike(primaries, standards.front().primaries);
    return statedSpace(primaries, meansSrgb ? TransferCurve() : TransferCurve::power(gamma));
}

Primaries primariesOf(const ColorSpace &space)
{
    for (const Standard &standard : standards) {
        if (samePrimaries(spaceOf(standard, {}).toXyz, space.toXyz))
            return standard.primaries;
    }
    const auto chromaticity = [&](const std::array<double, 3> &rgb) {
        const auto [x, y, z] = space.toXyz * rgb;
        return QPointF(x, y) / (x + y + z);
    };
    return {chromaticity({1, 0, 0}), chromaticity({0, 1, 0}), chromaticity({0, 0, 1}), chromaticity({1, 1, 1})};
}

ColorSpace adobeRgb()
{
    return spaceOf(adobe, TransferCurve::power(563. / 256));
}

ColorSpace wideSpace(Depth depth)
{
    return depth == Depth::Bits8 ? adobeRgb() : spaceOf(proPhoto, TransferCurve::power(1.8));
}

} // namespace pixkiln
