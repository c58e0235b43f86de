Pixel lights(Pixel p, Place at, Params k)
{
    return scale_rgb(p, smoothstep(srgb_to_linear(k.threshold), 1, max_rgb(unpremultiply(p))));
}

/// Light fills the room that is left below white, as a second exposure on film would.
float lit(float value, float glow, float white) { return value + max(white - value, 0) * (1 - exp(-max(glow, 0))); }

Pixel bloom(Pixel p, Pixel core, Pixel halo, Place at, Params k)
{
    const Pixel glow = scale_rgb(mix_pixel(core, halo, 0.6f), k.amount);
    return rgba(lit(p.r, glow.r, p.a), lit(p.g, glow.g, p.a), lit(p.b, glow.b, p.a), p.a);
}
