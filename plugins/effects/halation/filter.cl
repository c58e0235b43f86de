// Strong light goes through a film, is reflected by its back, and exposes it again some way off. The red layer lies
// deepest and gets most of that light. The green layer gets a little, close to where the light came in.

/// The light that reaches the back. What is nearly white was probably far brighter, and blue hardly gets through.
Pixel lights(Pixel p, Place at, Params k)
{
    const float light = clamp(0.55f * p.r + 0.35f * p.g + 0.1f * p.b, 0, 16);
    const float above = smoothstep(srgb_to_linear(k.threshold), 1, max_rgb(p));
    return rgba(p.a * light * above * (1 + smoothstep(0.7f, 1, light)), 0, 0, 1);
}

/// The second exposure fills the room that is left below white.
float exposed(float value, float light) { return value + max(1 - value, 0) * (1 - exp(-light)); }

Pixel halation(Pixel p, Pixel own, Pixel near, Pixel far, Place at, Params k)
{
    // An evenly lit area gives as much as it gets, so a bright sky or wall keeps its color.
    const float core = k.amount * max(near.r - own.r, 0), halo = k.amount * max(far.r - own.r, 0);
    return rgba(exposed(p.r, 0.5f * core + 0.5f * halo), exposed(p.g, k.hue * (0.3f * core + 0.06f * halo)), p.b, p.a);
}
