// Auto looks at how the tones are spread, and at the color of the light. A good picture can be dark, or warm, so each
// slider moves only for what lies clearly outside the usual.

Pixel clipped(Pixel p) { return rgba(clamp(p.r, 0, 1), clamp(p.g, 0, 1), clamp(p.b, 0, 1), p.a); }

/// For the histogram: the square roots of the luminance and of the highest channel.
Pixel tones(Pixel p, Place at, Params k)
{
    return rgba(sqrt(luminance(clipped(p))), sqrt(max_rgb(clipped(p))), 0, p.a);
}

/// The brightest things are often white, or are reflections of the light itself (Finlayson and Trezzi's shades of gray).
Pixel highlights(Pixel p, Place at, Params k)
{
    return scale_rgb(power_rgb(clipped(p), 6), p.a);
}

/// The differences between neighbors are gray on average (the gray edge of van de Weijer, Gevers and Gijsenij).
Pixel edges(Area in, Place at, Params k)
{
    const Pixel across = add_pixel(clipped(sample(in, 1, 0)), clipped(sample(in, -1, 0)), -1);
    const Pixel down = add_pixel(clipped(sample(in, 0, 1)), clipped(sample(in, 0, -1)), -1);
    return rgba(hypot(across.r, down.r), hypot(across.g, down.g), hypot(across.b, down.b), 1);
}

/// The temperature and tint that would make `light` gray; the picker in plugin.json has the same formulas.
Point neutralizing(Pixel light)
{
    const float red = log2(max(light.r, 1e-9f)), green = log2(max(light.g, 1e-9f)), blue = log2(max(light.b, 1e-9f));
    const float temperature = (blue - red) / 1.8f;
    return xy(temperature, (green - red - 0.7f * temperature) / 0.6f);
}

/// What two estimates agree on.
float agreed(float a, float b) { return a * b > 0 ? copysign(min(fabs(a), fabs(b)), a) : 0; }

/// Nothing of a value up to `usual`, and nearly all of one that is several times as large.
float beyond(float value, float usual) { return fabs(value) > usual ? value - usual * usual / value : 0; }

/// In stops below white, the luminance and the highest channel that a `share` of the pixels lie under.
Point percentile(Picture histogram, float share)
{
    Point seen = xy(0, 0), level = xy(0.5f, 0.5f);
    for (int i = 0; i < 255; ++i) {
        const Pixel count = fetch(histogram, i, 0);
        seen = xy(seen.x + count.r, seen.y + count.g);
        level = xy(level.x + (seen.x < share), level.y + (seen.y < share));
    }
    return xy(2 * log2(level.x / 255.5f), 2 * log2(level.y / 255.5f));
}

/// The columns are those of "sets".
Pixel choose(Place at, Params k)
{
    const Point by_highlights = neutralizing(power_rgb(fetch(k.bright, 0, 0), 1.f / 6));
    const Point by_edges = neutralizing(fetch(k.changes, 0, 0));
    // Warm light is more often wanted than cold light.
    const float cooling = agreed(by_highlights.x, by_edges.x), temperature = beyond(cooling, cooling < 0 ? 0.35f : 0.15f);
    const float tint = beyond(agreed(by_highlights.y, by_edges.y), 0.3f);

    const float darkest = percentile(k.histogram, 0.005f).x, median = percentile(k.histogram, 0.5f).x;
    const float lightest = percentile(k.histogram, 0.995f).y, gray_card = -2.5f;
    // Brighten until the light tones near white, or the darker ones pass a gray card. Darken only if nothing is dark.
    const float room = min(-0.1f - lightest, gray_card + 0.6f - percentile(k.histogram, 0.25f).x);
    const float exposure = min(beyond(max(room, 0), 0.4f), 3) + clamp(-0.9f - median, -0.6f, 0) * smoothstep(-5, -3, darkest);
    const float shadows = clamp((-4.3f - median - exposure) * 0.25f, 0, 0.5f);
    const float light_tones = percentile(k.histogram, 0.85f).x + exposure;
    const float blacks = clamp((-5 - darkest - exposure) * 0.25f, -0.7f, 0);

    const float values[] = {0, temperature, tint, exposure, clamp((-0.5f - light_tones) * 0.6f, -0.4f, 0), shadows, blacks};
    return rgba(values[min(at.column, 6)], 0, 0, 1);
}
