// From `balance` to `finish`, a pixel holds the square roots of linear light. Those are nearly even to the eye, and a
// gain is still a factor.

#include "stops.h"

float root(float v) { return copysign(sqrt(fabs(v)), v); }
float squared(float v) { return v * fabs(v); }

/// Moves the lowest and the highest channel, and keeps the middle one in proportion between them. That keeps the hue,
/// where a curve on each channel would turn bright orange into yellow.
Pixel stretched_to(Pixel p, float low, float high)
{
    const float from = min_rgb(p);
    return offset_rgb(scale_rgb(offset_rgb(p, -from), (high - low) / max(max_rgb(p) - from, 1e-6f)), low);
}

/// Bends the light tones so that `white` lands on `top`, which is no higher.
float rolled_off(float v, float white, float top)
{
    const float knee = 0.6f * top, above = max(v - knee, 0);
    return min(v, knee) + above / (1 + above * (1 / (top - knee) - 1 / (white - knee)));
}

/// Multiplies the light by 2 ^ stops. Nothing is pushed past the picture's brightest light.
Pixel brighten(Pixel p, Pixel stops, Place at, Params k)
{
    const float gain = exp2(stops.r / 2), white = max(gain, 1) * k.ceiling;
    return stretched_to(p, rolled_off(min_rgb(p) * gain, white, k.ceiling), rolled_off(max_rgb(p) * gain, white, k.ceiling));
}

/// What a sensor has clipped has no known color, so it stays white in any light.
Pixel unless_clipped(Pixel p, Pixel balanced, Params k)
{
    return mix_rgb(balanced, p, k.flat * smoothstep(0.6f * k.peak, k.peak, min_rgb(p)));
}

/// Goes from the light of the shot to the chosen one by scaling Bradford's cone responses. The manifest finds that light
/// on Krystek's approximation of the black body's locus. Raw pictures have Display P3's primaries.
Pixel adapt(Pixel p, Place at, Params k)
{
    const float l = k.long_change * (0.4965284f * p.r + 0.414797f * p.g + 0.0300537f * p.b);
    const float m = k.medium_change * (0.0273225f * p.r + 0.9876457f * p.g + 0.0254682f * p.b);
    const float s = k.short_change * (0.0032428f * p.r + 0.0093991f * p.g + 1.0771247f * p.b);
    const Pixel change = rgba(2.0618566f * l - 0.8655974f * m - 0.0370627f * s, -0.0568925f * l + 1.036621f * m - 0.0229231f * s,
                              -0.0057111f * l - 0.0064397f * m + 0.9287093f * s, 0);
    return unless_clipped(p, add_pixel(p, change, 1), k);
}

Pixel balance(Pixel p, Place at, Params k)
{
    p = unless_clipped(p, rgba(p.r * k.red_gain, p.g * k.green_gain, p.b * k.blue_gain, p.a), k);
    return rgba(root(p.r), root(p.g), root(p.b), p.a);
}

/// Fine detail is the difference from the neighborhood's mean, except at edges, where the variance is high.
Pixel texture_stops(Pixel source, Pixel sums, Place at, Params k)
{
    const Pixel mean = unpremultiply(sums);
    const float calm = 1 / (1 + max(mean.g - mean.r * mean.r, 0) * 8);
    const float detail = clamp(stops_of(source) - mean.r, -1, 1) * calm * calm;
    return rgba(detail * k.texture * (k.texture > 0 ? 1.5f : 0.9f), 0, 0, 1);
}

/// In stops: the brightness of the pixel's area, and how far the pixel is from that. Large differences count less.
float base_of(Pixel source, Pixel line) { return line.r * stops_of(source) + line.g; }
float detail_of(Pixel source, Pixel line)
{
    const float difference = stops_of(source) - base_of(source, line);
    return difference * rsqrt(1 + difference * difference);
}

/// Haze is a veil of white, so a pixel has no more of it than its lowest channel. `area` is the pixel's own brightness
/// without the detail, which gains contrast as the veil goes.
Pixel without_haze(Pixel p, Pixel source, Pixel line, Place at, Params k)
{
    const float area = gray(p) * exp2(-detail_of(source, line) / 2);
    const float low = max(min_rgb(p), 0), whiteness = low / max(gray(p), 1e-4f), dark = min(area * whiteness, 1);
    // Less and less goes toward black, and never all that the pixel has, so shadows keep their detail.
    const float wanted = 0.62f * k.dehaze * dark * dark / (dark + 0.2f);
    const float removed = wanted * low / max(sqrt(low * low + 0.5f * wanted * wanted), 1e-6f);
    const float added = -0.6f * k.dehaze * dark / (dark + 0.25f);
    return mix_rgb(p, rgba(1, 1, 1, 1), k.dehaze > 0 ? removed / (removed - 1) : added);
}

Pixel add_relighting(Pixel stops, Pixel source, Pixel line, Place at, Params k)
{
    const float base = base_of(source, line), seen = base + k.exposure;
    const float shadows = k.shadows * (k.shadows > 0 ? 2.2f : 1.6f) * smoothstep(-1.6f, -6.8f, seen);
    // Paper white is darkened less than the tones below it, so that it does not turn dull.
    const float near_white = 0.5f * smoothstep(-0.8f, 0.1f, base - log2(k.peak));
    const float highlights = k.highlights * (k.highlights > 0 ? 0.9f : 1.1f * (1 - near_white))
                             * smoothstep(-3.2f, -0.3f, seen + shadows);
    // Light areas get less, since a glow would show most in a sky.
    const float clarity = k.clarity * (k.clarity > 0 ? 1.1f : 0.6f) * detail_of(source, line) * (1 - 0.6f * smoothstep(-2, -0.5f, seen));
    return offset_rgb(stops, shadows + highlights + clarity);
}

/// Raises or lowers the tones near 0, and leaves 0 itself. It rises for any amount from -1 to 1.
float toe(float v, float amount)
{
    const float u = clamp(v, 0, 1), rest = (1 - u) * (1 - u);
    return v + amount * u * rest * rest;
}

float with_contrast(float v, float amount)
{
    const float middle = 0.44f, u = clamp(v, 0, 1);
    return v + 1.5f * amount * u * (1 - u) * (u - middle);
}

float tone_curve(float v, Params k)
{
    v = rolled_off(k.white > k.top ? min(v * k.gain, k.white) : v * k.gain, k.white, k.top);
    // Light as it was measured looks flat, so it gets the contrast that cameras give their JPEG files.
    v = with_contrast(with_contrast(toe(v, -0.3f * k.flat), 0.75f * k.flat), k.contrast);
    v = toe(toe(v, k.blacks_bend), k.blacks_bend);
    v = 1 - toe(toe(1 - v, -k.whites_bend), -k.whites_bend);
    const float top = clamp(v, 0, 1);
    return v + 0.16f * min(k.whites, 0) * top * top * top;
}

Pixel with_color(Pixel p, Params k)
{
    const float y = root(luminance(rgba(squared(p.r), squared(p.g), squared(p.b), 1)));
    const float low = min_rgb(p), high = max_rgb(p), muted = clamp(low / max(high, 1e-6f), 0, 1);
    const float from_skin = fabs(360 * fract(to_hsl(p).h + 0.5f) - 180 - 25); // Skin has a hue near 25°.
    const float vibrance = k.vibrance > 0 ? 1.2f * muted * (1 - 0.6f * smoothstep(35, 10, from_skin)) : 0.5f + 0.4f * muted;
    const float change = (1 + k.saturation) * (1 + k.vibrance * vibrance) - 1;
    // More color eases off as a channel nears 0 or 1, so that strong colors keep their shading.
    const float room = max(min(low / max(y - low, 1e-6f), (k.top - high) / max(high - y, 1e-6f)), 1e-6f);
    const float eased = change > 0 ? change * rsqrt(1 + change * change / (room * room)) : change;
    return mix_rgb(p, rgba(y, y, y, 1), -eased);
}

Pixel finish(Pixel p, Place at, Params k)
{
    p = with_color(stretched_to(p, tone_curve(min_rgb(p), k), tone_curve(max_rgb(p), k)), k);
    return rgba(squared(p.r), squared(p.g), squared(p.b), p.a);
}
