// Pixels and positions. They are plain structs, since a float4 would prevent a CPU compiler from vectorizing across
// sixteen pixels.

typedef struct { float r, g, b, a; } Pixel;
typedef struct { float x, y; } Point;
typedef struct { float x, y, width, height; } Rect;

/// The position of the output pixel, in the picture at the scale being rendered.
typedef struct {
    float x, y;          // its center: the first pixel is at 0.5, 0.5
    float u, v;          // the same, as fractions of the picture
    int column, row;
    float width, height; // of the picture
    float scale;         // 1 at full size, less in a reduced preview
} Place;

PK_INLINE Pixel rgba(float r, float g, float b, float a)
{
    const Pixel p = {r, g, b, a};
    return p;
}

PK_INLINE Point xy(float x, float y)
{
    const Point p = {x, y};
    return p;
}

PK_INLINE Pixel scale_rgb(Pixel p, float factor) { return rgba(p.r * factor, p.g * factor, p.b * factor, p.a); }
PK_INLINE Pixel offset_rgb(Pixel p, float offset) { return rgba(p.r + offset, p.g + offset, p.b + offset, p.a); }
PK_INLINE Pixel power_rgb(Pixel p, float y) { return rgba(power(p.r, y), power(p.g, y), power(p.b, y), p.a); }
PK_INLINE Pixel with_alpha(Pixel p, float alpha) { return rgba(p.r, p.g, p.b, alpha); }
PK_INLINE Pixel scale_pixel(Pixel p, float factor) { return with_alpha(scale_rgb(p, factor), p.a * factor); }

/// sum + p × weight, alpha included.
PK_INLINE Pixel add_pixel(Pixel sum, Pixel p, float weight)
{
    return rgba(sum.r + p.r * weight, sum.g + p.g * weight, sum.b + p.b * weight, sum.a + p.a * weight);
}

PK_INLINE Pixel mix_pixel(Pixel a, Pixel b, float t)
{
    return rgba(mix(a.r, b.r, t), mix(a.g, b.g, t), mix(a.b, b.b, t), mix(a.a, b.a, t));
}

/// Keeps the alpha of `a`.
PK_INLINE Pixel mix_rgb(Pixel a, Pixel b, float t) { return with_alpha(mix_pixel(a, b, t), a.a); }

PK_INLINE Pixel clamp_pixel(Pixel p)
{
    return rgba(clamp(p.r, 0, 1), clamp(p.g, 0, 1), clamp(p.b, 0, 1), clamp(p.a, 0, 1));
}

PK_INLINE Pixel premultiply(Pixel p) { return scale_rgb(p, p.a); }

PK_INLINE Pixel unpremultiply(Pixel p)
{
    // Weights that should sum to 1 can fall short by a rounding error, which must not make an opaque picture
    // translucent.
    return with_alpha(scale_rgb(p, p.a > 1e-6f ? 1 / p.a : 0), p.a > 0.999995f ? 1 : max(p.a, 0));
}

/// `top` laid over `bottom`, all with straight alpha.
PK_INLINE Pixel over(Pixel top, Pixel bottom)
{
    const float alpha = top.a + bottom.a * (1 - top.a);
    return with_alpha(mix_pixel(bottom, top, alpha > 0 ? top.a / alpha : 0), alpha);
}

/// A pseudorandom number from 0 up to 1, which is always the same for the same arguments.
PK_INLINE float random_at(int x, int y, int seed)
{
    uint bits = (uint)x * 0x9e3779b1u + (uint)seed * 0x85ebca77u;
    bits = ((bits ^ bits >> 16) + (uint)y * 0xc2b2ae3du) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (int)((bits ^ bits >> 16) >> 8) * 0x1p-24f;
}
