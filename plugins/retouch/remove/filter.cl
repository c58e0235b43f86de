// search.cl has found, for each cell of a window around the hole, where to copy from and which color to add. The copying
// is done here, from the real picture, so the fill has all its detail, and is the same at every zoom.

/// A table sees the full-size lets. It gives the window's corner and the size of a cell, in fractions.
Pixel window_place(Place at, Params k) { return rgba(k.left / k.width, k.upper / k.height, k.cell / k.width, k.cell / k.height); }

Pixel as_table(Place at, Params k) { return fetch(k.found, at.column, at.row); }

Pixel copy_for(int column, int row, Pixel window, Place at, Params k)
{
    const Pixel cell = fetch(k.fill, column, row);
    const int packed = (int)cell.a;
    const float dx = (packed % 1024 - 512) * window.b * at.width, dy = (packed / 1024 - 512) * window.a * at.height;
    const Pixel copy = fetch(k.input, at.column + (int)round(dx), at.row + (int)round(dy));
    return add_pixel(copy, with_alpha(cell, 0), copy.a);
}

Pixel fill_in(Pixel p, Pixel mask, Place at, Params k)
{
    if (mask.r <= 0.02f)
        return p;
    const Pixel window = fetch(k.place, 0, 0);
    const float x = (at.u - window.r) / window.b - 0.5f, y = (at.v - window.g) / window.a - 0.5f;
    const int column = (int)floor(x), row = (int)floor(y);
    const float right = smoothstep(0, 1, x - column), down = smoothstep(0, 1, y - row);
    const Pixel above = mix_pixel(copy_for(column, row, window, at, k), copy_for(column + 1, row, window, at, k), right);
    const Pixel below = mix_pixel(copy_for(column, row + 1, window, at, k), copy_for(column + 1, row + 1, window, at, k), right);
    // What a soft edge half covers is replaced in full, or a ghost would stay.
    return mix_pixel(p, mix_pixel(above, below, down), smoothstep(0.02f, 0.3f, mask.r));
}
