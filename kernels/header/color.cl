// Color formulas that many filters share.

/// Rec. 601 luma, for stored values.
PK_INLINE float gray(Pixel p) { return 0.299f * p.r + 0.587f * p.g + 0.114f * p.b; }
/// Rec. 709 luminance, for linear light.
PK_INLINE float luminance(Pixel p) { return 0.2126f * p.r + 0.7152f * p.g + 0.0722f * p.b; }
PK_INLINE float max_rgb(Pixel p) { return max(max(p.r, p.g), p.b); }
PK_INLINE float min_rgb(Pixel p) { return min(min(p.r, p.g), p.b); }

PK_INLINE float srgb_to_linear(float v)
{
    const float curved = copysign(power((fabs(v) + 0.055f) / 1.055f, 2.4f), v);
    return fabs(v) < 0.04045f ? v / 12.92f : curved;
}

PK_INLINE float linear_to_srgb(float v)
{
    const float curved = copysign(1.055f * power(fabs(v), 1 / 2.4f) - 0.055f, v);
    return fabs(v) < 0.0031308f ? v * 12.92f : curved;
}

/// Hue in turns from red, saturation and lightness, each from 0 to 1.
typedef struct { float h, s, l; } Hsl;

PK_INLINE Hsl to_hsl(Pixel p)
{
    const float high = max_rgb(p), low = min_rgb(p), chroma = high - low, k = 1 / max(6 * chroma, 1e-9f);
    const float hue = high == p.r ? (p.g - p.b) * k : high == p.g ? (p.b - p.r) * k + 1.f / 3 : (p.r - p.g) * k + 2.f / 3;
    const Hsl hsl = {fract(hue), chroma / max(1 - fabs(high + low - 1), 1e-6f), (high + low) / 2};
    return hsl;
}

PK_INLINE float pk_hue_channel(float hue) { return clamp(fabs(12 * fract(hue) - 6) - 3, -1, 1); }

PK_INLINE Pixel from_hsl(Hsl hsl, float alpha)
{
    const float swing = hsl.s * max(1 - fabs(2 * hsl.l - 1), 1e-6f) / 2;
    return rgba(hsl.l + swing * pk_hue_channel(hsl.h), hsl.l + swing * pk_hue_channel(hsl.h - 1.f / 3),
                hsl.l + swing * pk_hue_channel(hsl.h - 2.f / 3), alpha);
}
