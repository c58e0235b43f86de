Pixel black_or_white(Pixel p, float level)
{
    // The margin keeps a gray that equals the level from rounding to above it.
    const float y = gray(p) > level + 1e-6f ? 1 : 0;
    return rgba(y, y, y, p.a);
}

Pixel threshold(Pixel p, Place at, Params k) { return black_or_white(p, k.level); }
Pixel threshold_at_best(Pixel p, Place at, Params k) { return black_or_white(p, fetch(k.best, 0, 0).r); }

/// Otsu's level: the one with the most variance between the grays below it and those above.
Pixel otsu(Place at, Params k)
{
    float all = 0, all_sum = 0;
    for (int level = 0; level < 256; ++level) {
        const float share = fetch(k.shares, level, 0).a;
        all += share, all_sum += share * level;
    }
    // Unused grays make a run of equally good levels. Its middle is taken, so a flat picture parts at middle gray.
    float dark = 0, dark_sum = 0, most = 0;
    int first = 0, last = 254;
    for (int level = 0; level < 255; ++level) {
        const float share = fetch(k.shares, level, 0).a;
        dark += share, dark_sum += share * level;
        const float light = all - dark, gap = (all_sum - dark_sum) / light - dark_sum / dark;
        const float variance = dark > 0 && light > 0 ? dark * light * gap * gap : 0;
        if (variance > most)
            most = variance, first = level;
        if (variance == most)
            last = level;
    }
    return rgba((first + last + 1) / 510.f, 0, 0, 1);
}
