// The header's types and functions for sixteen neighboring pixels of a row at once, on a CPU. source/vectorform.h says
// what uses them.

typedef struct { float16 r, g, b, a; } PkPixels;
typedef struct { float16 x, y; } PkPoints;
typedef struct { float16 x, u; float y, v; int row; float width, height, scale; } PkPlaces;

PK_INLINE PkPixels pk_pixels(float16 r, float16 g, float16 b, float16 a)
{
    const PkPixels p = {r, g, b, a};
    return p;
}

PK_INLINE PkPoints pk_points(float16 x, float16 y)
{
    const PkPoints p = {x, y};
    return p;
}

PK_INLINE PkPlaces pk_places(Place first)
{
    const float16 x = first.x + (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const PkPlaces at = {x, x * (1 / first.width), first.y, first.v, first.row, first.width, first.height, first.scale};
    return at;
}

/// At the end of a row, this reads up to fifteen values too many. A planar buffer has room for that.
PK_INLINE PkPixels pk_sample_pixels(Area in, int dx, int dy)
{
    const long stride = in.pk_stride;
    global const float *red = in.pk_center + (clamp(dy, -in.pk_reach_y, in.pk_reach_y) * 4 * in.pk_stride
                                              + clamp(dx, -in.pk_reach_x, in.pk_reach_x));
    return pk_pixels(*(global const PkFloats *)red, *(global const PkFloats *)(red + stride),
                     *(global const PkFloats *)(red + 2 * stride), *(global const PkFloats *)(red + 3 * stride));
}

PK_OVERLOAD float16 pk_min(float16 a, float16 b) { return a < b ? a : b; }
PK_OVERLOAD float16 pk_max(float16 a, float16 b) { return a > b ? a : b; }
PK_OVERLOAD float16 pk_clamp(float16 x, float16 low, float16 high) { return pk_min(pk_max(x, low), high); }
PK_OVERLOAD float16 pk_mix(float16 a, float16 b, float16 t) { return a + (b - a) * t; }
PK_OVERLOAD float16 pk_fabs(float16 x) { return as_float16(as_int16(x) & 0x7fffffff); }
PK_OVERLOAD float16 pk_abs(float16 x) { return pk_fabs(x); }

PK_OVERLOAD float16 pk_smoothstep(float16 from, float16 to, float16 x)
{
    const float16 t = pk_clamp((x - from) / (pk_fabs(to - from) < 1e-20f ? 1e-20f : to - from), 0.f, 1.f);
    return t * t * (3 - 2 * t);
}

// The other functions are the scalar ones in a loop over the lanes, which the compiler turns into one round of vectors.
#define PK_EACH_LANE _Pragma("clang loop vectorize_width(16) interleave_count(1) unroll(disable)") for (int i = 0; i < 16; ++i)
#define PK_LANE(vector) ((float *)&vector)[i]
#define PK_IN_LANES_1(name) PK_OVERLOAD float16 name(float16 a) { PK_EACH_LANE PK_LANE(a) = name(PK_LANE(a)); return a; }
#define PK_IN_LANES_2(name, scalar)                                                                                    \
    PK_OVERLOAD float16 name(float16 a, float16 b) { PK_EACH_LANE PK_LANE(a) = scalar(PK_LANE(a), PK_LANE(b)); return a; }

PK_IN_LANES_1(pk_atan) PK_IN_LANES_1(pk_cbrt) PK_IN_LANES_1(pk_ceil) PK_IN_LANES_1(pk_cos) PK_IN_LANES_1(pk_exp)
PK_IN_LANES_1(pk_exp2) PK_IN_LANES_1(pk_floor) PK_IN_LANES_1(pk_fract) PK_IN_LANES_1(pk_log) PK_IN_LANES_1(pk_log2)
PK_IN_LANES_1(pk_round) PK_IN_LANES_1(pk_rsqrt) PK_IN_LANES_1(pk_sign) PK_IN_LANES_1(pk_sin) PK_IN_LANES_1(pk_sqrt)
PK_IN_LANES_1(pk_tan) PK_IN_LANES_1(pk_trunc)
PK_IN_LANES_2(pk_atan2, pk_atan2) PK_IN_LANES_2(pk_copysign, pk_copysign) PK_IN_LANES_2(pk_fmod, pk_fmod)
PK_IN_LANES_2(pk_hypot, pk_hypot) PK_IN_LANES_2(pk_pow, pk_pow) PK_IN_LANES_2(pk_step, pk_step) PK_IN_LANES_2(pk_powers, power)

PK_INLINE PkPixels pk_mix_pixels(PkPixels a, PkPixels b, float t)
{
    return pk_pixels(mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t), mix(a.a, b.a, t));
}

PK_INLINE PkPixels pk_sample_pixels_smooth(Area in, float dx, float dy)
{
    const float left = floor(clamp(dx, -1e6f, 1e6f)), top = floor(clamp(dy, -1e6f, 1e6f));
    const int x = (int)left, y = (int)top;
    return pk_mix_pixels(pk_mix_pixels(pk_sample_pixels(in, x, y), pk_sample_pixels(in, x + 1, y), dx - left),
                         pk_mix_pixels(pk_sample_pixels(in, x, y + 1), pk_sample_pixels(in, x + 1, y + 1), dx - left), dy - top);
}

PK_INLINE PkPixels pk_load_pixels(Picture p, int x, int y)
{
    PkPixels all;
    PK_EACH_LANE {
        const Pixel one = pk_load(p, min(x + i, p.pk_left + p.pk_columns - 1), y);
        PK_LANE(all.r) = one.r, PK_LANE(all.g) = one.g, PK_LANE(all.b) = one.b, PK_LANE(all.a) = one.a;
    }
    return all;
}
