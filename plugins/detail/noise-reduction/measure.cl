// Measures the noise at each level of a pyramid, since real noise comes in blotches, and in four ranges of brightness,
// since it depends on the signal. The smoothest blocks of a picture hold little but noise.

#define RANGES 4
#define STEPS 64 // Of the histogram, for each range. A step is a quarter of a stop of variance.
#define LEAST_STOPS -20

/// Three uncorrelated channels with equal noise: brightness and two differences of color. Hidden color counts as black.
Pixel to_opponent(Pixel p, Place at, Params k)
{
    const float r = linear_to_srgb(p.r), g = linear_to_srgb(p.g), b = linear_to_srgb(p.b);
    return scale_pixel(rgba((r + g + b) / sqrt(3.f), (r - b) / sqrt(2.f), (r - 2 * g + b) / sqrt(6.f), 1), p.a > 0);
}

/// Noise that was clipped at an end of the scale has moved the mean away from that end: a black pixel by 0.4 of the
/// noise's deviation. This estimates the shift from the mean's distance to the end.
float clipping_bias(float distance, Pixel variances, Params k)
{
    const float deviation = min(k.luminance, 1) * sqrt((variances.r + variances.g + variances.b) / 3) + 1e-6f;
    return clamp(deviation * exp(-2.3f * max(distance, 0) / deviation), 0, max(distance, 0));
}

float unclipped(float v, Params k)
{
    return v - clipping_bias(v, fetch(k.noise, 0, 0), k) + clipping_bias(1 - v, fetch(k.noise, RANGES - 1, 0), k);
}

Pixel to_rgb(Pixel p, Pixel source, Place at, Params k)
{
    const float y = p.r / sqrt(3.f), u = p.g / sqrt(2.f), v = p.b / sqrt(6.f);
    const Pixel color = rgba(srgb_to_linear(unclipped(y + u + v, k)), srgb_to_linear(unclipped(y - 2 * v, k)),
                             srgb_to_linear(unclipped(y - u + v, k)), source.a);
    return mix_rgb(color, source, source.a <= 0);
}

/// The square of Immerkaer's operator, whose mean is the variance of white noise. Alpha gets the brightness.
Pixel roughness(Area in, Place at, Params k)
{
    Pixel sum = rgba(0, 0, 0, 0);
#pragma unroll
    for (int tap = 0; tap < 9; ++tap) {
        const int dx = tap % 3 - 1, dy = tap / 3 - 1;
        sum = add_pixel(sum, sample(in, dx, dy), (dx == 0 ? -2 : 1) * (dy == 0 ? -2 : 1) / 6.f);
    }
    return rgba(sum.r * sum.r, sum.g * sum.g, sum.b * sum.b, sample(in, 0, 0).r / sqrt(3.f));
}

float level_of(float variance, float range)
{
    return (range * STEPS + clamp(floor(4 * (log2(variance) - LEAST_STOPS)), 0, STEPS - 1)) * (1.f / 255);
}

/// Gives each block its level in the histogram. Black and white blocks have no noise left, so they do not count.
Pixel classify(Pixel block, Place at, Params k)
{
    const float range = clamp(floor(block.a * RANGES), 0, RANGES - 1);
    return rgba(level_of(block.r, range), level_of(block.g, range), level_of(block.b, range), block.a > 0.004f && block.a < 0.99f);
}

Pixel count_at(Picture histogram, int step, int first, int last)
{
    Pixel count = rgba(0, 0, 0, 0);
    for (int range = first; range <= last; ++range)
        count = add_pixel(count, fetch(histogram, range * STEPS + step, 0), 1);
    return count;
}

float part_below(float wanted, float seen, float count) { return clamp((wanted - seen) / max(count, 1e-9f), 0, 1); }

/// The variance in the ranges from `first` to `last`, and in alpha their share of the blocks.
Pixel variance_in(Picture histogram, int first, int last)
{
    float share = 0;
    for (int step = 0; step < STEPS; ++step)
        share += count_at(histogram, step, first, last).r;
    // Of blocks that hold pure noise, a seventh have less than two thirds of its variance.
    const float wanted = share / 7;
    Pixel seen = rgba(0, 0, 0, 0), steps = seen;
    for (int step = 0; step < STEPS; ++step) {
        const Pixel count = count_at(histogram, step, first, last);
        steps = add_pixel(steps, rgba(part_below(wanted, seen.r, count.r), part_below(wanted, seen.g, count.g),
                                      part_below(wanted, seen.b, count.b), 0), 1);
        seen = add_pixel(seen, count, 1);
    }
    const Pixel stops = offset_rgb(scale_rgb(steps, 0.25f), LEAST_STOPS);
    return scale_rgb(rgba(exp2(stops.r), exp2(stops.g), exp2(stops.b), share), 1.48f);
}

/// A range may hold nothing smooth, so it is kept near the whole picture's value.
float plausible(float own, float all, float share)
{
    return mix(all, clamp(own, 0.3f * all, 3 * all), smoothstep(0, 0.05f, share));
}

Pixel no_noise(Place at, Params k) { return rgba(0, 0, 0, 0); }

/// The table of variances has a column for each range, and a row for each level. This fills in one row, and the rows after it
/// as if they had white noise.
Pixel add_row(Place at, Params k)
{
    if (at.row < k.level)
        return fetch(k.noise, at.column, at.row);
    const float falling = exp2(2.f * (k.level - at.row));
    const Pixel own = variance_in(k.histogram, at.column, at.column), all = variance_in(k.histogram, 0, RANGES - 1);
    const Pixel measured = rgba(plausible(own.r, all.r, own.a), plausible(own.g, all.g, own.a), plausible(own.b, all.b, own.a), 1);
    if (k.level == 0)
        return measured;
    // From one level to the next, the variance of white noise falls to a quarter, and that of blotches falls less. So does
    // the picture's own texture, but that is mostly in the brightness: it may grow no more than the color does.
    const Pixel finer = fetch(k.noise, at.column, k.level - 1);
    const float most = max(24 * exp2(-1.5f * k.level), 0.25f);
    const float u = clamp(measured.g / finer.g, 0.25f, most), v = clamp(measured.b / finer.b, 0.25f, most);
    const float y = clamp(measured.r / finer.r, 0.25f, min(u, v));
    return scale_rgb(rgba(finer.r * y, finer.g * u, finer.b * v, 1), falling);
}

// Each level is cleaned by itself. Its lowest frequencies are then taken from the next, which has cleaned them better
// (Pierazzo, Morel and Facciolo).

Pixel same(Pixel p, Place at, Params k) { return p; }
Pixel difference(Pixel p, Pixel q, Place at, Params k) { return add_pixel(p, q, -1); }
Pixel sum_of(Pixel p, Pixel q, Place at, Params k) { return add_pixel(p, q, 1); }
