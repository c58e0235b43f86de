// The thinnest part of a negative is the film base, which prints black, and the densest part prints white.

#include "density.h"

// The histogram covers these densities, in stops.
#define THINNEST -2.f
#define SPAN 15.f

/// The edges of a scan often show the holder or the sprocket holes, so they do not count. Nor does the bare lamp, or a
/// color of which the scan has lost a channel.
Pixel density_level(Pixel p, Place at, Params k)
{
    const bool is_film = max(fabs(at.u - 0.5f), fabs(at.v - 0.5f)) < 0.4f && fabs(min_rgb(p) - 1) > 0.02f && min_rgb(p) > 0.002f;
    return with_alpha(scale_rgb(offset_rgb(density_of(p), -THINNEST), 1 / SPAN), is_film ? p.a : 0);
}

float part_below(float wanted, float seen, float count) { return clamp((wanted - seen) / max(count, 1e-9f), 0, 1); }

/// The density that this share of the film stays below.
Pixel quantile(Picture histogram, float share)
{
    Pixel seen = rgba(0, 0, 0, 0), levels = seen;
    for (int level = 0; level < 256; ++level) {
        const Pixel count = fetch(histogram, level, 0);
        levels = add_pixel(levels, rgba(part_below(share, seen.r, count.r), part_below(share, seen.g, count.g),
                                        part_below(share, seen.b, count.b), 0), 1);
        seen = add_pixel(seen, count, 1);
    }
    return offset_rgb(scale_rgb(offset_rgb(levels, -0.5f), SPAN / 255), THINNEST);
}

/// The densities of the base for `end` 0, and of white for 1.
Pixel end_of(Picture histogram, int end)
{
    const Pixel base = quantile(histogram, 0.001f), range = add_pixel(quantile(histogram, 0.998f), base, -1);
    // The layers of a film have nearly the same contrast. One that seems to have far less just met nothing bright.
    const float least = 0.75f * max_rgb(range);
    return add_pixel(base, rgba(max(range.r, least), max(range.g, least), max(range.b, least), 0), end);
}

Pixel find_ends(Place at, Params k) { return end_of(k.histogram, at.column); }

/// For Auto: the channels of both ends, and then the index of the choice that measures nothing.
Pixel fixed_values(Place at, Params k)
{
    const Pixel end = end_of(k.histogram, at.column / 3);
    const int channel = at.column % 3;
    return rgba(at.column == 6 ? 2 : channel == 0 ? end.r : channel == 1 ? end.g : end.b, 0, 0, 1);
}
