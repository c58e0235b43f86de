typedef struct { float hue, saturation, lightness; } Change;

// Eases from `before` to the next range's settings, as the hue goes from one's center to the other's.
Change toward(Change before, float t, float hue, float saturation, float lightness)
{
    const Change change = {mix(before.hue, hue, t), mix(before.saturation, saturation, t),
                           mix(before.lightness, lightness, t)};
    return change;
}

Change change_at(float degrees, Params k)
{
    Change c = {k.red_hue, k.red_saturation, k.red_lightness};
    c = toward(c, smoothstep(0, 30, degrees), k.orange_hue, k.orange_saturation, k.orange_lightness);
    c = toward(c, smoothstep(30, 60, degrees), k.yellow_hue, k.yellow_saturation, k.yellow_lightness);
    c = toward(c, smoothstep(60, 120, degrees), k.green_hue, k.green_saturation, k.green_lightness);
    c = toward(c, smoothstep(120, 180, degrees), k.aqua_hue, k.aqua_saturation, k.aqua_lightness);
    c = toward(c, smoothstep(180, 225, degrees), k.blue_hue, k.blue_saturation, k.blue_lightness);
    c = toward(c, smoothstep(225, 270, degrees), k.purple_hue, k.purple_saturation, k.purple_lightness);
    c = toward(c, smoothstep(270, 315, degrees), k.magenta_hue, k.magenta_saturation, k.magenta_lightness);
    return toward(c, smoothstep(315, 360, degrees), k.red_hue, k.red_saturation, k.red_lightness);
}

Pixel mix_by_hue(Pixel p, Place at, Params k)
{
    Hsl color = to_hsl(p);
    const Change change = change_at(360 * color.h, k);
    color.h += change.hue / (2 * PI);
    color.s = min(color.s * (1 + change.saturation), max(color.s, 1));
    // The hue of a near gray is mostly noise, so lightness moves in step with how colorful the pixel is.
    color.l += 0.45f * change.lightness * (max_rgb(p) - min_rgb(p));
    return from_hsl(color, p.a);
}
