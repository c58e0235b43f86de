// Between to_ycc and to_rgb, a pixel's r, g and b hold its luma and its blue and red differences.

Pixel to_ycc(Pixel p, Place at, Params k)
{
    const float y = gray(p);
    return scale_rgb(rgba(y, p.b - y, p.r - y, p.a), p.a > 0 ? 1 : 0);
}

Pixel to_rgb(Pixel p, Place at, Params k)
{
    return rgba(p.r + p.b, p.r - (0.299f * p.b + 0.114f * p.g) / 0.587f, p.r + p.g, p.a);
}

/// Tukey's biweight: from 1 for no difference down to 0 at the limit.
float likeness(float squared_difference, float limit)
{
    const float rest = max(1 - squared_difference * (1 / (limit * limit + 1e-12f)), 0);
    return rest * rest;
}

/// Non-local means (Buades, Coll and Morel): neighbors count by how alike the 3 × 3 patches around them are.
Pixel means_of_luma(Area in, int stride, float limit)
{
    float sum = 0, total = 1e-20f;
    for (int tap = 0; tap < 25; ++tap) {
        const int dx = (tap % 5 - 2) * stride, dy = (tap / 5 - 2) * stride;
        float squares = 0;
#pragma unroll
        for (int i = 0; i < 9; ++i) {
            const int x = i % 3 - 1, y = i / 3 - 1;
            const float difference = sample(in, dx + x, dy + y).r - sample(in, x, y).r;
            squares += difference * difference;
        }
        const Pixel other = sample(in, dx, dy);
        const float weight = likeness(squares, 3 * limit) * other.a;
        sum += weight * other.r, total += weight;
    }
    const Pixel p = sample(in, 0, 0);
    return rgba(sum / total, p.g, p.b, p.a);
}

/// A bilateral filter that an edge in either luma or color stops.
Pixel means_of_color(Area in, int stride, float limit)
{
    const Pixel p = sample(in, 0, 0);
    float blue = 0, red = 0, total = 1e-20f;
    for (int tap = 0; tap < 25; ++tap) {
        const Pixel other = sample(in, (tap % 5 - 2) * stride, (tap / 5 - 2) * stride), d = add_pixel(other, p, -1);
        const float weight = likeness(d.r * d.r + d.g * d.g + d.b * d.b, limit) * other.a;
        blue += weight * other.g, red += weight * other.b, total += weight;
    }
    return rgba(p.r, blue / total, red / total, p.a);
}

// Each coarse pass meets less noise than the fine one left. So does a reduced preview, whose pixels are averages.

Pixel fine_grain(Area in, Place at, Params k) { return means_of_luma(in, 1, 0.25f * k.luminance * at.scale); }

Pixel coarse_grain(Area in, Place at, Params k)
{
    return means_of_luma(in, k.grain_stride, 0.07f * k.luminance);
}

Pixel fine_blotches(Area in, Place at, Params k) { return means_of_color(in, 1, 0.5f * k.color * at.scale); }

Pixel coarse_blotches(Area in, Place at, Params k)
{
    return means_of_color(in, k.blotch_stride, 0.2f * k.color);
}
