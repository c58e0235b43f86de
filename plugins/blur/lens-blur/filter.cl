// The picture is shrunk until the disc fits in 17 × 17 pixels, averaged over it in linear light, and enlarged again.

/// A table: for each of those pixels, the radius of the opening whose edge passes through it.
Pixel outline(Place at, Params k)
{
    // A point of light spreads to the pixels that reach it, which mirrors the shape.
    const float dx = 8 - at.column, dy = 8 - at.row, side = 2 * PI / max(k.blades, 1);
    const float off_side = (fract((atan2(dx, -dy) - k.angle) / side) - 0.5f) * side;
    return rgba(hypot(dx, dy) * (k.blades > 0 ? cos(off_side) / cos(side / 2) : 1), 0, 0, 1);
}

Pixel defocus(Area in, Place at, Params k)
{
    Pixel sum = rgba(0, 0, 0, 0);
    float total = 0;
    for (int dy = -8; dy <= 8; ++dy) {
        for (int dx = -8; dx <= 8; ++dx) {
            if (dx * dx + dy * dy > 72)
                continue;
            const float weight = clamp(k.spread + 0.5f - fetch(k.opening, dx + 8, dy + 8).r, 0, 1);
            sum = add_pixel(sum, sample(in, dx, dy), weight);
            total += weight;
        }
    }
    return scale_pixel(sum, 1 / total);
}

// A file clips its lights. Undoing Reinhard's tone curve before the blur gives them back their power, and applying it
// afterward leaves even areas as they were.

Pixel expand(Pixel p, Place at, Params k) { return scale_rgb(p, 1 / (1 - k.knee * clamp(max_rgb(p), 0, 1))); }

Pixel compress(Pixel p, Place at, Params k)
{
    return scale_rgb(p, max(1 / (1 + k.knee * max(max_rgb(p), 0)), 1 - k.knee));
}
