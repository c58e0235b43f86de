// Detail is how far a pixel lies from the brightness of its area.
// The guided filter of He, Sun and Tang finds it, by fitting a line to each neighborhood: flat where the picture is
// smooth, and of slope 1 across strong edges, so that they get no halo.

Pixel moments(Pixel p, Place at, Params k)
{
    const float y = clamp(gray(p), 0, 1);
    return rgba(y, y * y, 0, p.a);
}

// The slope in red, and the offset in green.
Pixel fit_line(Pixel mean, Place at, Params k)
{
    const float variance = max(mean.g - mean.r * mean.r, 0), slope = variance / (variance + 0.02f);
    return rgba(slope, mean.r * (1 - slope), 0, mean.a);
}

Pixel strengthen(Pixel p, Pixel line, Place at, Params k)
{
    const float y = clamp(gray(p), 0, 1), detail = y - (line.r * y + line.g);
    // The change is 4y(1 - y) of the detail, made as a gain so that colors keep their saturation.
    return scale_rgb(p, max(1 + k.amount * detail * 4 * (1 - y), 0));
}
