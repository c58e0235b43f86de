// How schedules read and write buffers. Coordinates are relative to the whole picture, of which a buffer holds a
// rectangle.

// The values of Edge in core/plugin/filter.h.
#define PK_CLAMP 0
#define PK_WRAP 1
#define PK_MIRROR 2
#define PK_TRANSPARENT 3

#if PK_CPU
/// PoCL recomputes the address of a private array at each use, unless the pointer is hidden from the optimizer.
#define PK_HOLD(pointer) __asm__("" : "+r"(pointer))
#define PK_ACROSS_PIXELS _Pragma("clang loop vectorize_width(16) interleave_count(1)")
#define PK_UNROLL_FULLY _Pragma("clang loop unroll(full)")
#define PK_CONVERT(value, Type) __builtin_convertvector(value, Type)
#else
#define PK_ACROSS_PIXELS
#endif

/// The last argument of the engine's own functions, in place of a plugin's Params.
typedef struct {
    float v[16];
    global const float *more;
    Picture picture;
} PkValues;

PK_INLINE Picture pk_picture(global const uchar *data, int8 view, int format)
{
    const Picture p = {view.s0, view.s1, view.s2, view.s3, view.s4, view.s5, view.s6, format, (global uchar *)data};
    return p;
}

PK_INLINE PkValues pk_values(global const float *c, Picture picture)
{
    const PkValues k = {
        {c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11], c[12], c[13], c[14], c[15]},
        c + 16,
        picture};
    return k;
}

PK_INLINE Place pk_place(Picture p, int column, int row, float scale)
{
    const float x = column + 0.5f, y = row + 0.5f;
    const Place at = {x, y, x * (1.f / p.width), y * (1.f / p.height), column, row, p.width, p.height, scale};
    return at;
}

PK_INLINE long pk_index(Picture p, int x, int y) { return (long)(y - p.pk_top) * p.pk_stride - p.pk_left + x; }
PK_INLINE long pk_planar_index(Picture p, int x, int y) { return (long)(y - p.pk_top) * 4 * p.pk_stride - p.pk_left + x; }
PK_INLINE Pixel pk_load(Picture p, int x, int y) { return pk_pixel_at(p, pk_index(p, x, y)); }

PK_INLINE Area pk_area(Picture p, int x, int y, int reach_x, int reach_y)
{
    const Area area = {(global const float *)p.pk_data + pk_planar_index(p, x, y), p.pk_stride, reach_x, reach_y};
    return area;
}

/// Adding 2^23 rounds to an integer, and leaves it in the low bits of the float. NaN becomes 0.
PK_INLINE uint pk_level(float v, int most) { return as_uint(clamp(v, 0, 1) * most + 0x1p23f) & most; }

PK_INLINE uint pk_pack(Pixel v)
{
    return pk_level(v.a, 255) << 24 | pk_level(v.r, 255) << 16 | pk_level(v.g, 255) << 8 | pk_level(v.b, 255);
}

PK_INLINE uint pk_load_packed(Picture p, int x, int y) { return ((global const uint *)p.pk_data)[pk_index(p, x, y)]; }

PK_INLINE void pk_store(Picture p, int x, int y, Pixel v)
{
    const long index = pk_index(p, x, y);
    if (p.pk_format == PK_BITS8) {
        ((global uint *)p.pk_data)[index] = pk_pack(v);
    } else if (p.pk_format == PK_BITS16) {
        const uint red_green = pk_level(v.g, 65535) << 16 | pk_level(v.r, 65535);
        const uint blue_alpha = pk_level(v.a, 65535) << 16 | pk_level(v.b, 65535);
#if PK_CPU
        global uint *words = (global uint *)p.pk_data + 2 * index;
        words[0] = red_green, words[1] = blue_alpha;
#else
        ((global uint2 *)p.pk_data)[index] = (uint2)(red_green, blue_alpha);
#endif
    } else if (p.pk_format == PK_GRAY) {
        ((global float *)p.pk_data)[index] = v.r;
    } else if (p.pk_format == PK_PLANAR) {
        global float *red = (global float *)p.pk_data + pk_planar_index(p, x, y);
        const long stride = p.pk_stride;
        red[0] = v.r, red[stride] = v.g, red[2 * stride] = v.b, red[3 * stride] = v.a;
    } else {
#if PK_CPU
        global float *floats = (global float *)p.pk_data + 4 * index;
        floats[0] = v.r, floats[1] = v.g, floats[2] = v.b, floats[3] = v.a;
#else
        ((global float4 *)p.pk_data)[index] = (float4)(v.r, v.g, v.b, v.a);
#endif
    }
}

/// Maps the row or column `i` into 0 to count - 1 according to `edge`. Returns -1 for a transparent pixel.
PK_INLINE int pk_edge(int i, int count, int edge)
{
    if (edge == PK_CLAMP)
        return clamp(i, 0, count - 1);
    if ((uint)i < (uint)count)
        return i;
    if (edge == PK_TRANSPARENT)
        return -1;
    const int period = edge == PK_WRAP ? count : 2 * count, phase = (i % period + period) % period;
    return phase < count ? phase : period - 1 - phase;
}

// Weighted sums treat all channels alike, so they work on raw pixels: in the buffer's own order and range. A raw
// pixel of a one-channel picture has its value in all four lanes.

#define PK_BYTES(format) (format == PK_GRAY ? 4 : 4 << format)

PK_INLINE float4 pk_raw_at(Picture p, long index)
{
#if PK_CPU
    if (p.pk_format == PK_BITS8)
        return PK_CONVERT(PK_CONVERT(((global const uchar4 *)p.pk_data)[index], int4), float4);
    if (p.pk_format == PK_BITS16)
        return PK_CONVERT(PK_CONVERT(((global const ushort4 *)p.pk_data)[index], int4), float4);
#else
    if (p.pk_format == PK_BITS8) {
        const uint bits = ((global const uint *)p.pk_data)[index];
        return (float4)(pk_byte(bits, 0), pk_byte(bits, 1), pk_byte(bits, 2), pk_byte(bits, 3));
    }
    if (p.pk_format == PK_BITS16) {
        // The same conversion trick as in pk_byte().
        const uint2 bits = ((global const uint2 *)p.pk_data)[index];
        return as_float4((uint4)(bits.x & 0xffff, bits.x >> 16, bits.y & 0xffff, bits.y >> 16) | 0x4b000000u) - 0x1p23f;
    }
#endif
    if (p.pk_format == PK_GRAY)
        return ((global const float *)p.pk_data)[index];
    return ((global const float4 *)p.pk_data)[index];
}

/// Reads any position, using `edge` outside the picture. A warp that exceeds its declared reach gets the nearest pixel
/// in the buffer.
PK_INLINE float4 pk_raw(Picture p, int x, int y, int edge)
{
    x = pk_edge(x, p.width, edge), y = pk_edge(y, p.height, edge);
    if ((x | y) < 0)
        return 0;
    return pk_raw_at(p, (long)clamp(y - p.pk_top, 0, p.pk_rows - 1) * p.pk_stride + clamp(x - p.pk_left, 0, p.pk_columns - 1));
}

PK_INLINE Pixel pk_from_raw(Picture p, float first, float second, float third, float alpha)
{
    if (p.pk_format == PK_BITS8)
        return scale_pixel(rgba(third, second, first, alpha), 1.f / 255);
    if (p.pk_format == PK_GRAY)
        return rgba(first, first, first, 1);
    return scale_pixel(rgba(first, second, third, alpha), p.pk_format == PK_BITS16 ? 1.f / 65535 : 1);
}

PK_INLINE Pixel pk_from_raw4(Picture p, float4 raw) { return pk_from_raw(p, raw.x, raw.y, raw.z, raw.w); }

/// Converts a raw pixel to red, green, blue and alpha from 0 to 1.
PK_INLINE float4 pk_raw_to_pixel(Picture p, float4 raw)
{
    return p.pk_format == PK_BITS8 ? raw.zyxw * (1.f / 255) : p.pk_format == PK_BITS16 ? raw * (1.f / 65535) : raw;
}

#if PK_CPU
// Types for loading two or four pixels at once, which need only the alignment of one pixel.
typedef float16 __attribute__((aligned(4))) PkFloats;
typedef ushort16 __attribute__((aligned(2))) PkWords;
typedef uchar16 __attribute__((aligned(1))) PkBytes;

PK_INLINE float8 pk_raw_pair(Picture p, long index)
{
    typedef float8 __attribute__((aligned(4))) Floats;
    typedef ushort8 __attribute__((aligned(2))) Words;
    typedef uchar8 __attribute__((aligned(1))) Bytes;
    if (p.pk_format == PK_BITS8)
        return PK_CONVERT(PK_CONVERT(*(global const Bytes *)(p.pk_data + 4 * index), int8), float8);
    if (p.pk_format == PK_BITS16)
        return PK_CONVERT(PK_CONVERT(*(global const Words *)(p.pk_data + 8 * index), int8), float8);
    return *(global const Floats *)(p.pk_data + 16 * index);
}

PK_INLINE float16 pk_raw_quad(Picture p, long index)
{
    if (p.pk_format == PK_BITS8)
        return PK_CONVERT(PK_CONVERT(*(global const PkBytes *)(p.pk_data + 4 * index), int16), float16);
    if (p.pk_format == PK_BITS16)
        return PK_CONVERT(PK_CONVERT(*(global const PkWords *)(p.pk_data + 8 * index), int16), float16);
    if (p.pk_format == PK_GRAY) {
        typedef float4 __attribute__((aligned(4))) Floats;
        return (*(global const Floats *)(p.pk_data + 4 * index)).s0000111122223333;
    }
    return *(global const PkFloats *)(p.pk_data + 16 * index);
}
#endif
