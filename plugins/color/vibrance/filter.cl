Pixel vibrance(Pixel p, Place at, Params k)
{
    const float y = gray(p), muted = clamp(min_rgb(p) / max(max_rgb(p), 1e-6f), 0, 1);
    const float from_skin = fabs(360 * fract(to_hsl(p).h + 0.5f) - 180 - 25); // Skin has a hue near 25°.
    const float spared = k.protect_skin ? 0.6f * smoothstep(35, 10, from_skin) : 0;
    return mix_rgb(p, rgba(y, y, y, 1), -k.amount * muted * (1 - spared));
}
