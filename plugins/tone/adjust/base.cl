// Splits a reduced copy of the picture into detail and a base, which is the brightness of each area. The base keeps
// strong edges, so relighting it leaves no halo.
//
// This is the local Laplacian filter of Paris, Hasinoff and Kautz. At each level of a pyramid, a difference d from the
// level's own brightness g counts as detail by d × exp(-d² / 2σ²). Sumiya and others write that curve as a sum of sines.
// Since sin(x - g) = sin x cos g - cos x sin g, a pyramid of sin x and cos x then serves every g.

#include "stops.h"

Pixel brightness(Pixel p, Place at, Params k) { return rgba(stops_of(p), 0, 0, 1); }

Pixel nothing(Pixel p, Place at, Params k) { return rgba(0, 0, 0, 1); }

/// Each round handles two harmonics.
Pixel waves(Pixel x, Place at, Params k)
{
    const float first = x.r * k.frequency[2 * k.pair], second = x.r * k.frequency[2 * k.pair + 1];
    return rgba(sin(first), cos(first), sin(second), cos(second));
}

Pixel add_level(Pixel g, Pixel fine, Pixel coarse, Pixel sum, Place at, Params k)
{
    const Pixel band = add_pixel(fine, coarse, -1), own = waves(g, at, k);
    return offset_rgb(sum, k.amplitude[2 * k.pair] * (band.r * own.g - band.g * own.r)
                               + k.amplitude[2 * k.pair + 1] * (band.b * own.a - band.a * own.b));
}

Pixel remove_detail(Pixel base, Pixel detail, Place at, Params k) { return add_pixel(base, detail, -1); }

// To bring the base to full size with sharp edges, the guided filter of He, Sun and Tang writes it as a line,
// slope × brightness + offset, in each small neighborhood. It is the lines that are enlarged.

Pixel moments(Pixel x, Pixel base, Place at, Params k) { return rgba(x.r, x.r * x.r, base.r, x.r * base.r); }

Pixel fit_line(Pixel mean, Place at, Params k)
{
    const float variance = max(mean.g - mean.r * mean.r, 0);
    const float slope = clamp((mean.a - mean.r * mean.b) / (variance + 0.01f), 0, 1);
    return rgba(slope, mean.b - slope * mean.r, 0, 0);
}

/// For fine detail, which is measured at full size.
Pixel fine_moments(Pixel p, Place at, Params k)
{
    const float x = stops_of(p);
    return scale_pixel(rgba(x, x * x, 0, 1), p.a);
}
