// Measures how much each column and each row of the picture matters, on a grid of `bands` × `bands` cells. Water and foliage
// are full of edges but can be squeezed unnoticed, so what counts is not detail, but being unlike the rest of the row.

/// The cell's brightness, two differences of color, and in alpha how busy it is.
Pixel summarize(Place at, Params k)
{
    Pixel mean = rgba(0, 0, 0, 0);
    float squares = 0;
    for (int y = 0; y < 4; ++y) {
        for (int x = 0; x < 4; ++x) {
            const float u = (at.column + (x + 0.5f) / 4) / at.width, v = (at.row + (y + 0.5f) / 4) / at.height;
            const Pixel p = clamp_pixel(lookup(k.input, u, v));
            mean = add_pixel(mean, p, 1.f / 16);
            squares += gray(p) * gray(p) / 16;
        }
    }
    const float tone = gray(mean);
    return rgba(tone, 2.5f * (mean.r - tone), 1.5f * (mean.b - tone), 1.5f * sqrt(max(squares - tone * tone, 0) + 1e-5f));
}

float unlikeness(Pixel a, Pixel b)
{
    const Pixel d = add_pixel(a, b, -1);
    return min(sqrt(d.r * d.r + d.g * d.g + d.b * d.b + d.a * d.a), 0.6f);
}

/// How unlike its row the cell is, and in green how unlike its column.
Pixel rarity(Place at, Params k)
{
    const Pixel own = fetch(k.cells, at.column, at.row);
    float in_row = 0, in_column = 0;
    for (int i = 0; i < k.bands; ++i) {
        in_row += unlikeness(own, fetch(k.cells, i, at.row));
        in_column += unlikeness(own, fetch(k.cells, at.column, i));
    }
    return rgba(in_row / k.bands, in_column / k.bands, 0, 0);
}

/// Row 0 is for the picture's columns, and row 1 for its rows. The fourth power lets a small subject count.
Pixel importance(Place at, Params k)
{
    float sum = 0;
    for (int i = 0; i < k.bands; ++i) {
        const float rare = at.row == 0 ? fetch(k.rarity, at.column, i).r : fetch(k.rarity, i, at.column).g;
        sum += pow(rare, 4);
    }
    // Photographers seldom put the subject at the very edge.
    return rgba(sqrt(sum / k.bands + 1e-7f) * (0.4f + 2.4f * at.u * (1 - at.u)), 0, 0, 0);
}
