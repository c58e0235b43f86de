// A diffusion filter leaves part of the light in focus and scatters the rest: most of it a little, and some of it far.

Pixel soft_glow(Pixel p, Pixel near, Pixel far, Place at, Params k)
{
    vec3 glow = max(mix(near.rgb, far.rgb, 0.5), 0), color = p.rgb + 0.55 * k.amount * (glow - clamp(p.rgb, 0, 1));

    // Orton laid a blurred slide over a sharp one, which deepens the darks and the colors. Here the glow is that slide,
    // exposed so that it leaves middle gray alone. It acts on the room below white, and so burns nothing out.
    vec3 gain = pow((glow + 0.02) / 0.2, vec3(0.5 * k.amount * k.richness));
    gain *= 1 + 2.5 * k.amount * k.brightness * sqrt(min(luminance(vec4(glow, 1)), 1));
    return vec4(color * gain / (1 + (gain - 1) * clamp(color, 0, 1)), p.a);
}
