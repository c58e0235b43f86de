// The parameter types that are tables. plan/params.cpp fills them.

#define PK_TABLE_STEPS 1024
#define PK_MOST_PIECES 7

/// If pk_pieces is 0, the values are a table. In a program specialized for this curve, pk_pieces may instead be a
/// number of cubic pieces, or -1 for the identity.
typedef struct { global const float *pk_values; int pk_pieces; } Curve;
typedef struct { global const float *pk_values; } Gradient;
typedef struct { int rows, columns; global const float *pk_values; } Matrix;
typedef struct { float x, y, z, w; } PkVector;
typedef struct { float low, high; } PkRange;
typedef struct { int length; global const float *pk_values; } PkText;
typedef global const float *pk_array;

/// The Unicode number of the character at `index`, or 0 outside the text.
PK_INLINE int text_letter(PkText text, int index) { return index >= 0 && index < text.length ? (int)text.pk_values[index] : 0; }

/// One part of a packed LUT (core/image/lut.cpp): its domain's low end, its entries per unit, and the entries.
typedef struct {
    Pixel low, density;
    int size;
    global const float *entries;
} PkLutTable;
typedef struct { PkLutTable pk_shaper, pk_cube; int pk_has_shaper, pk_has_cube; } Lut;

/// Loads two neighboring floats. On a CPU, a 64-bit gather costs the same as a 32-bit one.
PK_INLINE Point pk_two(global const float *table, int i)
{
#if PK_CPU && !defined(__cplusplus)
    typedef ulong __attribute__((aligned(4))) Both;
    const ulong both = *(global const Both *)(table + i);
    return xy(as_float((uint)both), as_float((uint)(both >> 32)));
#else
    return xy(table[i], table[i + 1]);
#endif
}

/// On a CPU, selecting among a few cubics is faster than a table lookup. The values are the last point's x and the
/// slopes beyond both ends, followed by the start and the four coefficients of each piece.
PK_INLINE float pk_piecewise(global const float *c, int pieces, float v)
{
    const float x = clamp(v, c[3], c[0]), before = c[1], after = c[2];
    float start = c[3], k0 = c[4], k1 = c[5], k2 = c[6], k3 = c[7];
#pragma unroll
    for (int i = 1; i < PK_MOST_PIECES; ++i) {
        global const float *piece = c + 3 + 5 * min(i, pieces - 1);
        const float from = piece[0], p0 = piece[1], p1 = piece[2], p2 = piece[3], p3 = piece[4];
        const bool is_in = i < pieces && x > from;
        start = is_in ? from : start, k0 = is_in ? p0 : k0, k1 = is_in ? p1 : k1, k2 = is_in ? p2 : k2, k3 = is_in ? p3 : k3;
    }
    const float t = x - start;
    return k0 + t * (k1 + t * (k2 + t * k3)) + (v - x) * (v < x ? before : after);
}

/// Below 0 and above 1, the curve is extrapolated with the slope of its ends.
PK_INLINE float apply_curve(Curve curve, float v)
{
    if (curve.pk_pieces != 0)
        return curve.pk_pieces < 0 ? v : pk_piecewise(curve.pk_values, curve.pk_pieces, v);
    const float x = v * PK_TABLE_STEPS;
    // Adding 1.5 × 2^23 rounds to an integer in the low bits, which on a GPU is faster than a conversion to int.
    const float rounded = clamp(x - 0.5f, 0, PK_TABLE_STEPS - 1) + 0x1.8p23f;
    const Point ends = pk_two(curve.pk_values, as_int(rounded) & (PK_TABLE_STEPS - 1));
    return mix(ends.x, ends.y, x - (rounded - 0x1.8p23f));
}

PK_INLINE Pixel pk_entry(global const float *table, int i)
{
    const Point red_green = pk_two(table, 4 * i), blue_alpha = pk_two(table, 4 * i + 2);
    return rgba(red_green.x, red_green.y, blue_alpha.x, blue_alpha.y);
}

/// The color at `position`, from 0 to 1.
PK_INLINE Pixel gradient_at(Gradient gradient, float position)
{
    const float x = clamp(position, 0, 1) * PK_TABLE_STEPS;
    const int i = min((int)x, PK_TABLE_STEPS - 1);
    return mix_pixel(pk_entry(gradient.pk_values, i), pk_entry(gradient.pk_values, i + 1), x - i);
}

PK_INLINE float entry(Matrix m, int row, int column) { return m.pk_values[row * m.columns + column]; }

/// `has_shaper` and `has_cube` are 1 or 0 if the program is specialized for this kind of LUT, and -1 to find out at run
/// time.
PK_INLINE Lut pk_lut(Picture packed, int has_shaper, int has_cube)
{
    global const float *data = (global const float *)packed.pk_data;
    const PkLutTable shaper = {pk_entry(data, 0), pk_entry(data, 1), (int)data[3], data + 16};
    const PkLutTable cube = {pk_entry(data, 2), pk_entry(data, 3), (int)data[11], shaper.entries + 4 * shaper.size};
    const Lut lut = {shaper, cube, has_shaper < 0 ? shaper.size > 0 : has_shaper, has_cube < 0 ? cube.size > 0 : has_cube};
    return lut;
}

/// Where `p` falls in `table`, in entries.
PK_INLINE Pixel pk_lut_place(PkLutTable table, Pixel p)
{
    const int last = table.size - 1;
    return rgba(clamp((p.r - table.low.r) * table.density.r, 0, last), clamp((p.g - table.low.g) * table.density.g, 0, last),
                clamp((p.b - table.low.b) * table.density.b, 0, last), p.a);
}

PK_INLINE float pk_shape(PkLutTable table, float x, int channel)
{
    const int i = min((int)x, table.size - 2);
    return mix(table.entries[4 * i + channel], table.entries[4 * i + 4 + channel], x - i);
}

/// Tetrahedral interpolation: a walk from the cell's first corner to its last, along the largest fraction first.
PK_INLINE Pixel pk_cube(PkLutTable table, Pixel at)
{
    const int n = table.size, r = min((int)at.r, n - 2), g = min((int)at.g, n - 2), b = min((int)at.b, n - 2);
    const Pixel f = rgba(at.r - r, at.g - g, at.b - b, 0);
    const float high = max_rgb(f), low = min_rgb(f), middle = f.r + f.g + f.b - high - low;
    const int first = (b * n + g) * n + r, last = first + (n + 1) * n + 1;
    const int second = first + (f.r == high ? 1 : f.g == high ? n : n * n);
    const int third = last - (f.b == low ? n * n : f.g == low ? n : 1);
    Pixel sum = scale_pixel(pk_entry(table.entries, first), 1 - high);
    sum = add_pixel(sum, pk_entry(table.entries, second), high - middle);
    sum = add_pixel(sum, pk_entry(table.entries, third), middle - low);
    return with_alpha(add_pixel(sum, pk_entry(table.entries, last), low), at.a);
}

PK_INLINE Pixel apply_lut(Lut lut, Pixel p)
{
    if (lut.pk_has_shaper) {
        const Pixel at = pk_lut_place(lut.pk_shaper, p);
        p = rgba(pk_shape(lut.pk_shaper, at.r, 0), pk_shape(lut.pk_shaper, at.g, 1), pk_shape(lut.pk_shaper, at.b, 2), p.a);
    }
    return lut.pk_has_cube ? pk_cube(lut.pk_cube, pk_lut_place(lut.pk_cube, p)) : p;
}
