// Contrast-limited adaptive histogram equalization (CLAHE), after Pizer and others. The tables have a row for each cell.

// The share of a cell's pixels that are darker than `level`, with each level's cut off at the limit.
float share_below(float level, int cell, Params k)
{
    float sum = 0;
    for (int i = 0; i < level; ++i)
        sum += min(fetch(k.histograms, i, cell).a, k.limit / 256) * min(level - i, 1);
    return sum;
}

Pixel clipped_total(Place at, Params k)
{
    return rgba(share_below(256, at.row, k), 0, 0, 0);
}

// What the limit cut off is spread evenly over all levels.
Pixel tone_curve(Place at, Params k)
{
    const float y = at.column / 255.f, excess = 1 - fetch(k.totals, 0, at.row).r;
    return rgba(share_below(256 * y, at.row, k) + excess * y, 0, 0, 0);
}

// Each pixel mixes the curves of the four nearest cells; lookup() mixes two that lie side by side.
Pixel equalize(Pixel p, Place at, Params k)
{
    const float last = k.cells - 1, count = k.cells * k.cells;
    const float across = clamp(at.u * k.cells - 0.5f, 0, last), down = clamp(at.v * k.cells - 0.5f, 0, last);
    const float upper = floor(down), lower = min(upper + 1, last);
    const float y = clamp(gray(p), 0, 1), level = (255 * y + 0.5f) / 256;
    const float result = mix(lookup(k.curves, level, (upper * k.cells + across + 0.5f) / count).r,
                             lookup(k.curves, level, (lower * k.cells + across + 0.5f) / count).r, down - upper);
    // Color follows the change partway: kept as it is, it looks washed out, and in full it looks garish.
    return offset_rgb(scale_rgb(offset_rgb(p, -y), sqrt((result + 0.05f) / (y + 0.05f))), result);
}
