#pragma once

#include "formulas.h"

#include <random>

/// For filters that have no short formula. Each is tried on a picture that is drawn to show what a user relies on.
namespace pixkiln::test {

using reference::operator+, reference::operator*;

constexpr Color red{0.8, 0.2, 0.15, 1}, blue{0.3, 0.6, 0.9, 1};

inline Color mixed(const Color &from, const Color &to, double share)
{
    return from * (1 - share) + to * share;
}

/// The greatest difference of a channel, in 8-bit levels.
inline double levelsBetween(const Color &a, const Color &b)
{
    return 255 * std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

inline Image drawn(QSize size, const std::function<Color(int x, int y)> &make)
{
    return reference::Picture(size, make).toImage(Depth::Float);
}

/// The share of a pixel that a shape covers, from how far the pixel's center lies inside it.
inline double coverage(double depth)
{
    return std::clamp(depth + 0.5, 0., 1.);
}

/// Even noise from -1 to 1.
class Noise
{
public:
    double operator()() { return double(m_random() % 2001) / 1000 - 1; }

private:
    std::minstd_rand m_random;
};

/// The mean of `measure` over the places in `area`.
inline double meanIn(const QRect &area, const std::function<double(int x, int y)> &measure)
{
    double sum = 0;
    for (int y = area.top(); y <= area.bottom(); ++y)
        for (int x = area.left(); x <= area.right(); ++x)
            sum += measure(x, y);
    return sum / area.width() / area.height();
}

inline double toneIn(const Image &image, const QRect &area)
{
    return meanIn(area, [&](int x, int y) { return reference::gray(image.pixel(x, y)); });
}

/// How much the pixels in `area` differ from those at the offset `to`, in levels.
inline double changeIn(const Image &image, const QRect &area, QPoint to)
{
    return meanIn(area,
                  [&](int x, int y) { return levelsBetween(image.pixel(x, y), image.pixel(x + to.x(), y + to.y())); });
}

/// How far a pixel lies inside the edge of disc().
inline double depthInDisc(int x, int y)
{
    return 50 - std::hypot(x + 0.5 - 100, y + 0.5 - 80);
}

/// A red disc on blue, in the middle of a picture of 200 × 160.
inline Image disc(double roughness = 0)
{
    Noise noise;
    return drawn({200, 160}, [&](int x, int y) {
        return reference::eachChannel(mixed(blue, red, coverage(depthInDisc(x, y))),
                                      [&](double v) { return v + roughness * noise(); });
    });
}

/// Red and green tell the place of each pixel, as fractions.
inline Image ramps(QSize size)
{
    return drawn(size, [&](int x, int y) { return Color{(x + 0.5) / size.width(), (y + 0.5) / size.height(), 0, 1}; });
}

} // namespace pixkiln::test
