/// One pixel from each cell of a grid over the picture, for clusters.cl.
Pixel pick_sample(Place at, Params k)
{
    const float u = (at.column + random_at(at.column, at.row, 1)) / at.width;
    const float v = (at.row + random_at(at.column, at.row, 2)) / at.height;
    return fetch(k.input, u * k.input.width, v * k.input.height);
}

/// The dot product, with the same weights as in clusters.cl.
float product(Pixel a, Pixel b) { return 3 * a.r * b.r + 4 * a.g * b.g + 2 * a.b * b.b; }

Pixel color_of(int index, Params k)
{
    return rgba(fetch(k.palette, index, 0).r, fetch(k.palette, index, 0).g, fetch(k.palette, index, 0).b, 1);
}

/// The nearest color. To dither, a second color is sought that would mix with it to the pixel's own, and a fine pattern picks
/// one of the two. Colors that are far apart would look coarse, so they are at a disadvantage.
Pixel repaint(Area in, Place at, Params k)
{
    const Pixel p = sample(in, 0, 0);
    float least = INFINITY, r = 0, g = 0, b = 0;
    for (int i = 0; i < k.palette.width; ++i) {
        const Pixel color = color_of(i, k), away = add_pixel(p, color, -1);
        const float error = product(away, away);
        r = error < least ? color.r : r, g = error < least ? color.g : g, b = error < least ? color.b : b;
        least = min(error, least);
    }
    const Pixel nearest = rgba(r, g, b, p.a), missing = add_pixel(p, nearest, -1);
    // Jimenez's interleaved gradient noise.
    const float rank = fract(52.9829189f * fract(0.06711056f * fmod(at.x, 4096) + 0.00583715f * fmod(at.y, 4096)));
    const int partners = k.dither > 0 ? k.palette.width : 0;
    for (int i = 0; i < partners; ++i) {
        const Pixel color = color_of(i, k), way = add_pixel(color, nearest, -1);
        const float length = product(way, way) + 1e-9f, share = clamp(product(missing, way) / length, 0, 1);
        const float error = product(missing, missing) - share * share * length / (1 + 8 * length);
        const float picked = 1 - step(0.5f + (share - 0.5f) / k.dither, rank);
        r = error < least ? mix(nearest.r, color.r, picked) : r;
        g = error < least ? mix(nearest.g, color.g, picked) : g;
        b = error < least ? mix(nearest.b, color.b, picked) : b;
        least = min(error, least);
    }
    return rgba(r, g, b, p.a);
}
