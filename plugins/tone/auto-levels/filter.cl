// How much of each channel's range is unused: at the dark end in column 0, and at the light end in column 1.
Pixel margins(Place at, Params k)
{
    const float share = k.clip / 100;
    Pixel seen = rgba(0, 0, 0, 0), levels = seen;
    for (int i = 0; i < 255; ++i) {
        seen = add_pixel(seen, fetch(k.histogram, at.column == 0 ? i : 255 - i, 0), 1);
        levels = add_pixel(levels, rgba(seen.r <= share, seen.g <= share, seen.b <= share, 0), 1);
    }
    const float least = min_rgb(levels);
    return scale_pixel(k.per_channel ? levels : rgba(least, least, least, 0), 1.f / 255);
}

// The gain stops at 10, so a picture of one color keeps it.
float stretched(float value, float dark, float light)
{
    const float shrink = 0.9f / max(dark + light, 0.9f);
    return (value - dark * shrink) / (1 - (dark + light) * shrink);
}

Pixel stretch(Pixel p, Place at, Params k)
{
    const Pixel dark = fetch(k.unused, 0, 0), light = fetch(k.unused, 1, 0);
    return rgba(stretched(p.r, dark.r, light.r), stretched(p.g, dark.g, light.g), stretched(p.b, dark.b, light.b), p.a);
}
