#pragma once

#include "core/image/pixels.h"

#include <algorithm>
#include <vector>

// Pictures in the program's own memory, and the arithmetic that merging does on them. As everywhere, positions are
// continuous: the center of the top left pixel is (0.5, 0.5).

namespace pixkiln::merge {

inline Rgba operator+(const Rgba &a, const Rgba &b)
{
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]};
}

inline Rgba operator*(const Rgba &a, float factor)
{
    return {a[0] * factor, a[1] * factor, a[2] * factor, a[3] * factor};
}

template <typename T>
T mix(const T &from, const T &to, float share)
{
    return from * (1 - share) + to * share;
}

inline float maxRgb(const Rgba &pixel)
{
    return std::max(std::max(pixel[0], pixel[1]), pixel[2]);
}

inline float gray(const Rgba &pixel)
{
    return 0.3f * pixel[0] + 0.59f * pixel[1] + 0.11f * pixel[2];
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
inline float smoothstep(float from, float to, float value)
{
    const float t = std::clamp((value - from) / (to - from), 0.f, 1.f);
    return t * t * (3 - 2 * t);
}

/// Calls `work(y)` for each row, on all cores.
template <typename Work>
void forEachRow(QSize size, const Work &work)
{
    constexpr int pixelsEach = 1 << 16;
    forEachBand(size.height(), std::max(1, pixelsEach / size.width()), [&](int top, int bottom) {
        for (int y = top; y < bottom; ++y)
            work(y);
    });
}

/// Calls `work(x, y)` for each pixel, on all cores.
template <typename Work>
void forEachPixel(QSize size, const Work &work)
{
    forEachRow(size, [&](int y) {
        for (int x = 0; x < size.width(); ++x)
            work(x, y);
    });
}

template <typename T>
class Raster
{
public:
    Raster() = default;
    explicit Raster(QSize size, const T &value = {})
        : m_size(size), m_values(size_t(size.width()) * size.height(), value)
    {
    }

    QSize size() const { return m_size; }
    int width() const { return m_size.width(); }
    int height() const { return m_size.height(); }
    int longerSide() const { return std::max(width(), height()); }
    const std::vector<T> &values() const { return m_values; }

    T &operator()(int x, int y) { return m_values[size_t(y) * width() + x]; }
    const T &operator()(int x, int y) const { return m_values[size_t(y) * width() + x]; }
    std::span<T> row(int y) { return {&(*this)(0, y), size_t(width())}; }

    /// Beyond its edges, a raster repeats its outermost pixels.
    const T &clamped(int x, int y) const
    {
        return (*this)(std::clamp(x, 0, width() - 1), std::clamp(y, 0, height() - 1));
    }

    T bilinear(float x, float y) const
    {
        x = std::clamp(x - 0.5f, 0.f, float(width() - 1));
        y = std::clamp(y - 0.5f, 0.f, float(height() - 1));
        const int left = int(x), right = std::min(left + 1, width() - 1);
        const int top = int(y), bottom = std::min(top + 1, height() - 1);
        const float across = x - float(left);
        return mix(mix((*this)(left, top), (*this)(right, top), across),
                   mix((*this)(left, bottom), (*this)(right, bottom), across), y - float(top));
    }

    /// For a raster with one value for each square of `side` pixels: the value at the pixel (x, y), interpolated.
    T enlarged(int side, int x, int y) const
    {
        const float scale = 1 / float(side);
        return bilinear((float(x) + 0.5f) * scale, (float(y) + 0.5f) * scale);
    }

private:
    QSize m_size;
    std::vector<T> m_values;
};

/// How many squares of `side` pixels it takes to cover `size`.
inline QSize cellsOf(QSize size, int side)
{
    return {(size.width() + side - 1) / side, (size.height() + side - 1) / side};
}

/// Calls `work(x, y)` for each pixel in one of those squares.
template <typename Work>
void forEachInCell(QSize size, int side, int column, int row, const Work &work)
{
    for (int y = row * side; y < std::min((row + 1) * side, size.height()); ++y) {
        for (int x = column * side; x < std::min((column + 1) * side, size.width()); ++x)
            work(x, y);
    }
}

/// The next level of a Gaussian pyramid. A position in it is exactly half of that in `raster`.
template <typename T>
Raster<T> halved(const Raster<T> &raster);

/// Blurs with a triangle that reaches `radius` pixels each way.
Raster<float> blurred(const Raster<float> &raster, int radius);

} // namespace pixkiln::merge
