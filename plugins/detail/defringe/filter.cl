// A pixel is suspect if it lies near a strong edge and has the hue of a fringe. It then takes the color of the pixels
// around it that are not suspect. So a fringe on a branch turns brown, and the rim of a purple flower stays purple.

Pixel moments(Pixel p, Place at, Params k)
{
    const float y = clamp(gray(p), 0, 1);
    return scale_pixel(rgba(y, y * y, 0, 1), p.a);
}

/// 1 near an edge whose contrast is well above the threshold.
float near_edge(Pixel means, Params k)
{
    const Pixel mean = scale_rgb(means, 1 / max(means.a, 1e-6f));
    return smoothstep(0.15f * k.threshold, 0.35f * k.threshold, sqrt(max(mean.g - mean.r * mean.r, 0)));
}

float near_hue(float turns, float degrees) { return smoothstep(60, 35, fabs(360 * fract(turns - degrees / 360 + 0.5f) - 180)); }

/// How much of a pixel's color should go.
float fringe_in(Pixel p, Pixel means, Params k)
{
    const float hue = to_hsl(p).h;
    return near_edge(means, k) * max(k.purple * near_hue(hue, k.purple_hue), k.green * near_hue(hue, k.green_hue));
}

Pixel chroma_of(Pixel p) { return offset_rgb(p, -gray(p)); }

float dot_rgb(Pixel p, Pixel q) { return p.r * q.r + p.g * q.g + p.b * q.b; }

/// The chroma, weighted by how far it can be trusted. What is nearly white has lost its color, so it says little.
Pixel trusted_color(Pixel p, Pixel means, Place at, Params k)
{
    const float suspect = min(2 * fringe_in(p, means, k), 1);
    return scale_pixel(with_alpha(chroma_of(p), 1), p.a * (1 - suspect) * smoothstep(1.05f, 0.6f, min(gray(p), 1)));
}

Pixel defringe(Pixel p, Pixel means, Pixel around, Place at, Params k)
{
    // With nothing to trust nearby, the color is gray. A pixel never gets more color than it had.
    const Pixel own = chroma_of(p), usual = scale_rgb(around, 1 / (around.a + 0.002f));
    const Pixel wanted = scale_rgb(usual, min(sqrt(dot_rgb(own, own) / (dot_rgb(usual, usual) + 1e-9f)), 1));
    return mix_rgb(p, offset_rgb(wanted, gray(p)), fringe_in(p, means, k));
}
