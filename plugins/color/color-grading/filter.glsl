/// A step toward a hue, with no brightness of its own. Every hue gets the same length, so that none is stronger.
vec3 tint(float degrees, float strength)
{
    Pixel color = from_hsl(Hsl(degrees / 360, 1, 0.5), 1);
    return 0.25 * strength * normalize(color.rgb - gray(color));
}

/// Lift, gamma and gain, one after another. Each is a rising curve, so tones keep their order at any setting.
float relit(float tone, Params k)
{
    tone = max(tone + 0.15 * k.shadows_lightness * (1 - tone) * (1 - tone) * (1 - tone), 0);
    tone += 0.6 * k.midtones_lightness * tone * (1 - tone);
    return min(tone + 0.2 * k.highlights_lightness * tone * tone * tone, 1);
}

Pixel grade(Pixel p, Place at, Params k)
{
    float before = clamp(gray(p), 0, 1), tone = relit(before, k);
    float place = power(before, 1 / k.bias);
    float dark = 1 - smoothstep(0.3 - k.fade, 0.3 + k.fade, place), light = smoothstep(0.6 - k.fade, 0.6 + k.fade, place);
    vec3 shift = dark * tint(k.shadows_hue, k.shadows_strength) + light * tint(k.highlights_hue, k.highlights_strength)
                 + (1 - dark - light) * tint(k.midtones_hue, k.midtones_strength);

    // Near black and white there is little room for color. The tint eases off there instead of being clipped, which
    // would change its hue and the brightness.
    vec3 color = p.rgb + tone - before;
    vec3 room = max(mix(vec3(tone), vec3(1 - tone), step(0, shift)), 1e-6), use = abs(shift) / room;
    float most = max(use.r, max(use.g, use.b));
    return vec4(color + shift * inversesqrt(1 + most * most), p.a);
}
