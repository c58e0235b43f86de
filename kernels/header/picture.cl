// Reading pixels: near the output's place from an Area, or anywhere from a Picture.

// The formats of plan/graph.h.
#define PK_BITS8 0
#define PK_BITS16 1
#define PK_FLOAT 2
#define PK_PLANAR 3
#define PK_GRAY 4

typedef struct {
    int width, height;
    // The other members are private to the engine: which part of the picture the buffer holds, and in what format.
    int pk_left, pk_top, pk_columns, pk_rows, pk_stride, pk_format;
    global uchar *pk_data;
} Picture;

/// The neighborhood of one pixel. Each row is stored as four planes of floats, one per channel, with the margins
/// already filled in. So neighboring pixels read neighboring floats, and no bounds checks are needed.
typedef struct {
    global const float *pk_center;
    int pk_stride, pk_reach_x, pk_reach_y;
} Area;

PK_INLINE float pk_byte(uint bits, int which)
{
#if PK_CPU
    return (int)(bits >> 8 * which & 255);
#else
    // On a GPU, converting an int to a float is much slower than adding. So put the byte in the low bits of the float
    // 2^23, and subtract 2^23.
#ifdef PK_NVIDIA
    asm("prmt.b32 %0, %1, 0x4b000000, %2;" : "=r"(bits) : "r"(bits), "r"(0x7440 + which));
    return as_float(bits) - 0x1p23f;
#else
    return as_float((bits >> 8 * which & 255) | 0x4b000000u) - 0x1p23f;
#endif
#endif
}

PK_INLINE Pixel pk_unpack(uint bits)
{
    return scale_pixel(rgba(pk_byte(bits, 2), pk_byte(bits, 1), pk_byte(bits, 0), pk_byte(bits, 3)), 1.f / 255);
}

PK_INLINE Pixel pk_pixel_at(Picture p, long index)
{
    if (p.pk_format == PK_BITS8)
        return pk_unpack(((global const uint *)p.pk_data)[index]);
    if (p.pk_format == PK_BITS16) {
        global const uint *words = (global const uint *)p.pk_data + 2 * index;
        const uint rg = words[0], ba = words[1];
        return scale_pixel(rgba((int)(rg & 65535), (int)(rg >> 16), (int)(ba & 65535), (int)(ba >> 16)), 1.f / 65535);
    }
    if (p.pk_format == PK_GRAY) {
        const float value = ((global const float *)p.pk_data)[index];
        return rgba(value, value, value, 1);
    }
#if PK_CPU
    global const float *floats = (global const float *)p.pk_data + 4 * index;
    return rgba(floats[0], floats[1], floats[2], floats[3]);
#else
    const float4 floats = ((global const float4 *)p.pk_data)[index];
    return rgba(floats.x, floats.y, floats.z, floats.w);
#endif
}

/// The pixel in a column and row, or the nearest one in the picture.
PK_INLINE Pixel fetch(Picture p, int column, int row)
{
    return pk_pixel_at(p, clamp(row - p.pk_top, 0, p.pk_rows - 1) * p.pk_stride + clamp(column - p.pk_left, 0, p.pk_columns - 1));
}

/// The picture at fractions of its width and height, interpolated.
PK_INLINE Pixel lookup(Picture p, float u, float v)
{
    const float x = clamp(u * p.width - 0.5f - p.pk_left, 0, p.pk_columns - 1), y = clamp(v * p.height - 0.5f - p.pk_top, 0, p.pk_rows - 1);
    const int column = (int)x, row = (int)y, index = row * p.pk_stride + column;
    const int right = column < p.pk_columns - 1, down = row < p.pk_rows - 1 ? p.pk_stride : 0;
    return mix_pixel(mix_pixel(pk_pixel_at(p, index), pk_pixel_at(p, index + right), x - column),
                     mix_pixel(pk_pixel_at(p, index + down), pk_pixel_at(p, index + down + right), x - column), y - row);
}

/// The pixel `dx` to the right and `dy` down. Offsets are clamped to the pass's reach.
PK_INLINE Pixel sample(Area in, int dx, int dy)
{
    const long stride = in.pk_stride;
    global const float *red = in.pk_center + (clamp(dy, -in.pk_reach_y, in.pk_reach_y) * 4 * in.pk_stride
                                              + clamp(dx, -in.pk_reach_x, in.pk_reach_x));
    return rgba(red[0], red[stride], red[2 * stride], red[3 * stride]);
}

/// Like sample(), but interpolates between pixels.
PK_INLINE Pixel sample_smooth(Area in, float dx, float dy)
{
    const float left = floor(clamp(dx, -1e6f, 1e6f)), top = floor(clamp(dy, -1e6f, 1e6f));
    const int x = (int)left, y = (int)top;
    return mix_pixel(mix_pixel(sample(in, x, y), sample(in, x + 1, y), dx - left),
                     mix_pixel(sample(in, x, y + 1), sample(in, x + 1, y + 1), dx - left), dy - top);
}
