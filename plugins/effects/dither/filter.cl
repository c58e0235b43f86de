/// Bayer's 8 × 8 matrix: the bits of x ^ y and of y, interleaved in reverse.
float bayer(int x, int y)
{
    const int z = x ^ y;
    return (((z & 1) << 5 | (y & 1) << 4 | (z & 2) << 2 | (y & 2) << 1 | (z & 4) >> 1 | (y & 4) >> 2) + 0.5f) / 64;
}

/// Roberts's R2 sequence, in 32-bit fractions so that it stays exact far from the origin.
float diagonal(int x, int y) { return (int)((x * 3242174889u + y * 2447445414u) >> 8) * 0x1p-24f; }

/// Rounds up where the value is further toward the next level than `rank`.
float dithered(float value, float steps, float rank)
{
    return ceil(clamp(value, 0, 1) * steps - clamp(rank, 0.001f, 0.999f)) / steps;
}

Pixel dither(Pixel p, Place at, Params k)
{
    const int x = at.x / max(k.size, 1), y = at.y / max(k.size, 1);
    const float rank = k.pattern == PATTERN_BAYER      ? bayer(x, y)
                       : k.pattern == PATTERN_DIAGONAL ? diagonal(x, y)
                                                       : random_at(x, y, k.seed);
    const float steps = k.levels - 1, tone = gray(p);
    p = mix_rgb(p, rgba(tone, tone, tone, 1), k.monochrome);
    return rgba(dithered(p.r, steps, rank), dithered(p.g, steps, rank), dithered(p.b, steps, rank), p.a);
}
