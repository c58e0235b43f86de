#pragma once

#include "core/image/image.h"
#include "core/plugin/filter.h"

/// Naive double-precision picture arithmetic, which shares no code with the engine, for tests to compare it with.
namespace pixkiln::reference {

Color operator+(const Color &a, const Color &b);
Color operator*(const Color &color, double factor);

double gray(const Color &color);
Color grayOf(double tone);
double toLinear(double srgb);
double toSrgb(double linear);
/// `color` with red, green and blue each through `change`.
Color eachChannel(const Color &color, const std::function<double(double)> &change);

/// From the center of the pixel at `x`, `y`.
double distance(int x, int y, QPointF center);

class Picture
{
public:
    Picture(QSize size, const std::function<Color(int x, int y)> &make);
    Picture(const Image &image);

    QSize size() const { return m_size; }
    int width() const { return m_size.width(); }
    int height() const { return m_size.height(); }
    Color at(int x, int y, Edge edge = Edge::Clamp) const;
    /// The first pixel's center is at 0.5, 0.5.
    Color bilinear(double x, double y, Edge edge = Edge::Clamp) const;

    Picture mapped(const std::function<Color(const Color &)> &change) const;
    Picture premultiplied() const;
    Picture straight() const;
    /// Cut at 4 sigma and normalized. Like the next two, it treats all four channels alike.
    Picture gaussian(double sigma, Edge edge = Edge::Clamp) const;
    /// Each channel through `pick`, which gets the values of the square around the pixel.
    Picture windowed(int radius, const std::function<double(std::vector<double> &)> &pick,
                     Edge edge = Edge::Clamp) const;
    /// Each pixel is the mean of the area that it covers.
    Picture averagedTo(QSize size) const;

    /// Rounded, and clamped unless `depth` is Float.
    Image toImage(Depth depth = Depth::Bits8) const;

private:
    QSize m_size;
    std::vector<Color> m_pixels;
};

/// An 8-bit picture of one color.
Image flat(QSize size, const Color &color);
/// The peak signal-to-noise ratio in decibels, without a `border` of so many pixels.
double psnr(const Picture &a, const Picture &b, int border = 0);

} // namespace pixkiln::reference
