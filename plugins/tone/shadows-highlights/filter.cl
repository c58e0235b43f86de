// Each pixel's gain depends on the brightness of its area, not on its own.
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
    const float variance = max(mean.g - mean.r * mean.r, 0), slope = variance / (variance + 0.01f);
    return rgba(slope, mean.r * (1 - slope), 0, mean.a);
}

Pixel relight(Pixel p, Pixel line, Place at, Params k)
{
    const float area = line.r * clamp(gray(p), 0, 1) + line.g;
    const float gain = exp2(1.6f * (k.shadows * smoothstep(0.6f, 0, area) + k.highlights * smoothstep(0.4f, 1, area)));
    // Schlick's rational curve eases the gain off toward white, so no channel clips.
    const float level = clamp(gain > 1 ? max_rgb(p) : gray(p), 0, 1);
    return scale_rgb(p, gain / mix(1, gain, level));
}
