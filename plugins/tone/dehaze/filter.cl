// Haze mixes the scene with the color of the air. By the dark channel prior of He, Sun and Tang, a clear scene has a
// channel near 0 almost everywhere, so the darkest channel measures the haze.

Pixel weigh_by_haze(Pixel p, Place at, Params k)
{
    const Pixel color = clamp_pixel(p);
    return scale_pixel(with_alpha(color, 1), color.a * power(min_rgb(color), 8));
}

// The color of the haziest pixels, taken a little toward white since those may be a colored object.
Pixel haze_color(Pixel mean, Place at, Params k)
{
    return mix_pixel(scale_pixel(mean, 1 / max(mean.a, 1e-30f)), rgba(1, 1, 1, 1), 0.25f);
}

// What counts is the darkest channel of an area, not of one pixel.
// The guided filter of the same authors finds it, by fitting a line to each neighborhood: flat where the picture is
// smooth, and of slope 1 across strong edges, so that they get no halo.

Pixel moments(Pixel p, Place at, Params k)
{
    const float y = clamp(min_rgb(p), 0, 1);
    return rgba(y, y * y, 0, p.a);
}

// The slope in red, and the offset in green.
Pixel fit_line(Pixel mean, Place at, Params k)
{
    const float variance = max(mean.g - mean.r * mean.r, 0), slope = variance / (variance + 0.01f);
    return rgba(slope, mean.r * (1 - slope), 0, mean.a);
}

Pixel dehaze(Pixel p, Pixel line, Place at, Params k)
{
    const Pixel air = fetch(k.air, 0, 0);
    const float dark = clamp(min_rgb(p), 0, 1), area = line.r * dark + line.g;
    // No more goes than the pixel holds, and no more than 80%, which keeps noise in check.
    const float removed = min(min(0.85f * k.amount * area, 0.9f * dark) / min_rgb(air), 0.8f);
    const float haze = k.amount > 0 ? removed : k.amount * (0.4f + 2 * area);
    return mix_rgb(p, air, haze / (haze - 1));
}
