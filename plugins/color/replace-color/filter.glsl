// By Shafer's dichromatic model, each pixel of a colored thing is some amount of its paint, which the shading decides,
// plus some white, which is its shine. Both amounts stay, and the paint is exchanged.

/// A color's place on the color wheel: its direction is the hue, and its length about the saturation. Shading hardly
/// moves it.
vec2 on_wheel(Pixel p)
{
    return vec2(p.r - (p.g + p.b) / 2, sqrt(0.75) * (p.g - p.b)) / (max(max_rgb(p), 0) + 0.08);
}

/// The hue tells a colorful thing from its surroundings, but for a gray thing only the brightness can.
float difference(Pixel p, Pixel paint, float colorful)
{
    vec2 own = on_wheel(p), wanted = on_wheel(paint);
    float hue = distance(own / (length(own) + 1e-4), wanted / (length(wanted) + 1e-4));
    float paler = (length(wanted) - length(own)) / (length(wanted) + 0.2);
    float stops = log2((max(max_rgb(p), 0) + 0.08) / (max(max_rgb(paint), 0) + 0.08));
    return length(vec3(colorful * hue, paler * mix(0.7, 0.5, colorful), stops * mix(0.4, 0.08, colorful)));
}

Pixel replace_color(Pixel p, Place at, Params k)
{
    float colorful = smoothstep(0.05, 0.25, length(on_wheel(k.from)));
    float fade = k.tolerance * k.softness + 0.005;
    float match = 1 - smoothstep(k.tolerance - fade, k.tolerance + fade, difference(p, k.from, colorful));

    // White has no chroma, so the chroma counts the paint. There cannot be more paint than there is light.
    float by_light = (max_rgb(p) + 0.02) / (max(max_rgb(k.from), 0) + 0.02);
    float by_chroma = (max_rgb(p) - min_rgb(p)) / max(max_rgb(k.from) - min_rgb(k.from), 0.01);
    float paint = mix(by_light, min(by_chroma, by_light), colorful), shine = max_rgb(p) - paint * max_rgb(k.from);
    // More paint than was picked, and the shine, fill the room that is left below white.
    vec3 body = k.to.rgb * min(paint, 1), extra = k.to.rgb * max(paint - 1, 0) + shine;
    float white = max(max_rgb(p), 1);
    vec3 room = max(white - body, 1e-4), repainted = body + extra / (1 + max(extra, 0) * (1 / room - 1 / white));
    return vec4(k.show != 0 ? vec3(match) : mix(p.rgb, repainted, match * k.to.a), p.a);
}
