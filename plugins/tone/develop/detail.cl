// Noise reduction and capture sharpening. A pixel holds brightness and two color differences, as color.cl makes them,
// and `grain` is the deviation of the noise in those.

/// The mean of the pixel and of eight around it, in which those that differ by more than noise count little.
Pixel mean_of_similar(Area in, int spacing, float grain)
{
    const Pixel own = sample(in, 0, 0);
    const float strictness = 1 / max(grain * grain, 1e-12f);
    Pixel sum = rgba(0, 0, 0, 0);
#pragma unroll
    for (int tap = 0; tap < 9; ++tap) {
        const Pixel p = with_alpha(sample(in, (tap % 3 - 1) * spacing, (tap / 3 - 1) * spacing), 1), d = add_pixel(p, own, -1);
        const float likeness = max(1 - (d.r * d.r / 128 + (d.g * d.g + d.b * d.b) / 400) * strictness, 0);
        sum = add_pixel(sum, p, likeness * likeness);
    }
    return scale_pixel(sum, 1 / sum.a);
}

/// Some grain looks more natural than none, so brightness moves by no more than the noise.
Pixel smooth(Area in, Place at, Params k)
{
    const Pixel mean = mean_of_similar(in, 1, k.grain);
    const float own = sample(in, 0, 0).r;
    return rgba(own + clamp(0.5f * (mean.r - own), -k.grain, k.grain), mean.g, mean.b, 1);
}

/// Smooths color over a wider area, and sharpens brightness. Halos are what lies beyond the neighbors' range, and few
/// are let through.
Pixel polish(Area in, Place at, Params k)
{
    const float own = sample(in, 0, 0).r;
    float low = own, high = own, soft = 0;
#pragma unroll
    for (int tap = 0; tap < 9; ++tap) {
        const int dx = tap % 3 - 1, dy = tap / 3 - 1;
        const float other = sample(in, dx, dy).r;
        low = min(low, other), high = max(high, other);
        soft += other * (2 - dx * dx) * (2 - dy * dy) / 16;
    }
    const float wanted = own + 1.6f * k.sharpening * (own - soft) * smoothstep(2 * k.grain, 8 * k.grain + 1e-6f, high - low);
    const Pixel mean = mean_of_similar(in, 3, 0.6f * k.grain);
    return rgba(mix(clamp(wanted, low, high), wanted, 0.3f), mean.g, mean.b, 1);
}
