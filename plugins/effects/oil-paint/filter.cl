// Kuwahara's filter gives each pixel the mean of the calmest patch beside it. This is the smooth form of Papari, Petkov
// and Campisi: eight round patches, each weighted by a power of its variance.

Pixel square(Pixel p, Place at, Params k) { return rgba(p.r * p.r, p.g * p.g, p.b * p.b, p.a); }

/// The patch's mean, and in alpha its weight.
Pixel rate(Pixel m, Pixel squares, Place at, Params k)
{
    const float variance = squares.r + squares.g + squares.b - m.r * m.r - m.g * m.g - m.b * m.b;
    const float calm = 1 / (clamp(variance, 0, 100) + 2e-4f);
    return with_alpha(m, m.a * calm * calm * calm * calm);
}

Pixel choose(Area in, Place at, Params k)
{
    Pixel sum = rgba(0, 0, 0, 0);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        const float turn = i * PI / 4, away = 0.6f * k.radius;
        const Pixel patch = sample(in, round(away * cos(turn)), round(away * sin(turn)));
        sum = add_pixel(sum, with_alpha(patch, 1), patch.a);
    }
    return with_alpha(scale_rgb(sum, 1 / max(sum.a, 1e-30f)), 1);
}

Pixel keep_alpha(Pixel p, Pixel paint, Place at, Params k) { return with_alpha(paint, p.a); }
