// The kernel header for point, generate, area and warp functions, as plain C++20 for GCC and Clang, so that a filter
// can be unit-tested and debugged. `pixkiln plugin params DIR` prints the header that connects a plugin to this one.
// Vector types such as float4 are not available.
#pragma once

#include <bit>
#include <cassert>
#include <cfloat>
#include <math.h>
#include <type_traits>
#include <vector>

// C lets an int initialize a float member.
#pragma GCC diagnostic ignored "-Wnarrowing"

#define constant
#define __constant
#define M_PI_F 3.14159265f
#ifndef MAXFLOAT
#define MAXFLOAT FLT_MAX
#endif

namespace pixkiln {

using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;

inline int as_int(auto bits) { return std::bit_cast<int>(bits); }
inline uint as_uint(auto bits) { return std::bit_cast<uint>(bits); }
inline float as_float(auto bits) { return std::bit_cast<float>(bits); }
inline float mad(float a, float b, float c) { return a * b + c; }
inline float radians(float angle) { return angle * (M_PI_F / 180); }
inline float degrees(float angle) { return angle * (180 / M_PI_F); }

#define PK_CPU 1
#define global
#define overloadable
#define always_inline
#include "header/math.cl"
#undef overloadable
#undef always_inline
#undef PK_INLINE
// Making our functions templates lets a plugin's own function of the same name take precedence.
#define PK_INLINE template <int = 0>

// On a device, a literal such as 2.2 is a float, so convert double arguments.
inline float pk_single(double value) { return float(value); }
template <typename T> T pk_single(T value) { return value; }
#define PK_NAME(name, own) auto name(auto... values) { return own(pk_single(values)...); }
PK_NAME(abs, pk_abs) PK_NAME(atan, pk_atan) PK_NAME(atan2, pk_atan2) PK_NAME(cbrt, pk_cbrt) PK_NAME(ceil, pk_ceil)
PK_NAME(clamp, pk_clamp) PK_NAME(copysign, pk_copysign) PK_NAME(cos, pk_cos) PK_NAME(exp, pk_exp) PK_NAME(exp2, pk_exp2)
PK_NAME(fabs, pk_fabs) PK_NAME(floor, pk_floor) PK_NAME(fmax, pk_max) PK_NAME(fmin, pk_min) PK_NAME(fmod, pk_fmod)
PK_NAME(fract, pk_fract) PK_NAME(hypot, pk_hypot) PK_NAME(log, pk_log) PK_NAME(log2, pk_log2) PK_NAME(max, pk_max)
PK_NAME(min, pk_min) PK_NAME(mix, pk_mix) PK_NAME(pow, pk_pow) PK_NAME(round, pk_round) PK_NAME(rsqrt, pk_rsqrt)
PK_NAME(sign, pk_sign) PK_NAME(sin, pk_sin) PK_NAME(smoothstep, pk_smoothstep) PK_NAME(sqrt, pk_sqrt)
PK_NAME(step, pk_step) PK_NAME(tan, pk_tan) PK_NAME(trunc, pk_trunc)
#undef PK_NAME

#include "header/pixel.cl"
#include "header/color.cl"
#include "header/picture.cl"
#include "header/parameters.cl"
#include "header/spots.cl"
#undef global

// The rest of this file simulates the engine.

/// The place of a pixel, at full size.
inline Place place_of(int column, int row, int width, int height)
{
    const float x = float(column) + 0.5f, y = float(row) + 0.5f;
    return {x, y, x / float(width), y / float(height), column, row, float(width), float(height), 1};
}

/// Whether each channel is within `levels` 8-bit levels.
inline bool is_close(Pixel a, Pixel b, float levels = 0.5f)
{
    const float most = levels / 255;
    return fabs(a.r - b.r) <= most && fabs(a.g - b.g) <= most && fabs(a.b - b.b) <= most && fabs(a.a - b.a) <= most;
}

enum class Edge { clamp, wrap, mirror, transparent };

/// A picture in sRGB, with straight alpha.
struct Bitmap {
    Bitmap(int columns, int rows, Pixel fill = {}) : width(columns), height(rows), pixels(size_t(columns) * rows, fill) {}

    Pixel &at(int column, int row) { return pixels[index(column, row)]; }
    Pixel at(int column, int row) const { return pixels[index(column, row)]; }

    /// Reads any position, using `edge` outside the bitmap.
    Pixel at(int column, int row, Edge edge) const
    {
        const auto inside = [edge](int i, int count) {
            const int period = edge == Edge::mirror ? 2 * count : count, phase = (i % period + period) % period;
            return edge == Edge::clamp ? clamp(i, 0, count - 1) : phase < count ? phase : period - 1 - phase;
        };
        const int x = inside(column, width), y = inside(row, height);
        return edge == Edge::transparent && (x != column || y != row) ? Pixel() : at(x, y);
    }

    /// For a member of Params. It points into this bitmap.
    Picture picture() const { return {width, height, 0, 0, width, height, width, PK_FLOAT, (uchar *)pixels.data()}; }

    int width, height;
    std::vector<Pixel> pixels;

private:
    size_t index(int column, int row) const
    {
        assert(column >= 0 && column < width && row >= 0 && row < height);
        return size_t(row) * width + column;
    }
};

/// One transparent pixel.
inline Picture no_picture()
{
    static const Bitmap nothing(1, 1);
    return nothing.picture();
}

/// What a manifest says about one pass.
template <typename Params>
struct Setup {
    Params k;
    int reach_x = 0, reach_y = 0;
    Edge edge = Edge::clamp;
    bool linear = false, premultiplied = false;
};

inline Pixel pk_each(Pixel p, float (*curve)(float)) { return rgba(curve(p.r), curve(p.g), curve(p.b), p.a); }

/// An input as a pass sees it: linear or premultiplied as the Setup asks, and with margins for an Area.
class PkInput
{
public:
    PkInput(Bitmap bitmap, const auto &setup)
        : m_bitmap(std::move(bitmap)), m_edge(setup.edge), m_across(setup.reach_x), m_down(setup.reach_y),
          m_stride(m_bitmap.width + 2 * m_across)
    {
        for (Pixel &p : m_bitmap.pixels) {
            p = setup.linear ? pk_each(p, srgb_to_linear) : p;
            p = setup.premultiplied ? premultiply(p) : p;
        }
        for (int row = -m_down; row < m_bitmap.height + m_down; ++row)
            for (const auto channel : {&Pixel::r, &Pixel::g, &Pixel::b, &Pixel::a})
                for (int column = -m_across; column < m_bitmap.width + m_across; ++column)
                    m_planes.push_back(m_bitmap.at(column, row, m_edge).*channel);
    }

    Pixel pixel(Place at) const { return m_bitmap.at(at.column, at.row); }

    Area area(Place at) const
    {
        return {&m_planes.at(size_t(at.row + m_down) * 4 * m_stride + at.column + m_across), m_stride, m_across, m_down};
    }

    Pixel bilinear(Point p) const
    {
        const float x = clamp(p.x, -1e7f, 1e7f) - 0.5f, y = clamp(p.y, -1e7f, 1e7f) - 0.5f;
        const int left = int(floor(x)), top = int(floor(y));
        const auto along = [&](int row) {
            return mix_pixel(m_bitmap.at(left, row, m_edge), m_bitmap.at(left + 1, row, m_edge), fract(x));
        };
        return mix_pixel(along(top), along(top + 1), fract(y));
    }

private:
    Bitmap m_bitmap;
    Edge m_edge;
    int m_across, m_down, m_stride;
    std::vector<float> m_planes;
};

template <typename Function, typename Params, typename... Inputs>
Pixel pk_call(Function function, Place at, const Params &k, const Inputs &...inputs)
{
    if constexpr (std::is_invocable_r_v<Point, Function, Place, Params>)
        return (inputs.bilinear(function(at, k)), ...);
    else if constexpr (std::is_invocable_v<Function, Place, Params>)
        return function(at, k);
    else if constexpr (std::is_invocable_v<Function, decltype(inputs.area(at))..., Place, Params>)
        return function(inputs.area(at)..., at, k);
    else
        return function(inputs.pixel(at)..., at, k);
}

/// Runs a pass's function on each pixel of its inputs. A generate function takes only the size from its one input.
/// A warp is sampled bilinearly, without the averaging that the engine adds where it shrinks the picture.
template <typename Function, typename Params, typename... More>
Bitmap run_pass(Function function, const Setup<Params> &setup, const Bitmap &first, const More &...more)
{
    Bitmap result(first.width, first.height);
    [&](const auto &...inputs) {
        for (int row = 0; row < result.height; ++row) {
            for (int column = 0; column < result.width; ++column) {
                Pixel p = pk_call(function, place_of(column, row, result.width, result.height), setup.k, inputs...);
                p = setup.premultiplied ? unpremultiply(p) : p;
                result.at(column, row) = setup.linear ? pk_each(p, linear_to_srgb) : p;
            }
        }
    }(PkInput(first, setup), PkInput(more, setup)...);
    return result;
}

} // namespace pixkiln
