// Healing copies the source, and adds a smooth correction that makes the copy meet the picture all around the spot. That
// is Poisson's equation. Within a disc its solution is known: the mean of the differences on the rim, each weighted by
// 1 / distance². A stroke takes the rims of its nearby dabs in the same way.

#define RIM_POINTS 32

Point rim_point(Dab dab, int index, float radii, Params k)
{
    return xy(dab.at.x + radii * dab.radius * k.ring[2 * index], dab.at.y + radii * dab.radius * k.ring[2 * index + 1]);
}

Pixel pixel_at(Point p, Params k) { return premultiply(fetch(k.input, (int)floor(p.x), (int)floor(p.y))); }

/// Whole pixels are copied, so that the grain stays as it is.
Pixel source_of(Dab dab, Point p, Params k) { return pixel_at(xy(p.x + round(dab.offset.x), p.y + round(dab.offset.y)), k); }

/// A point that lies under another dab may show the blemish itself.
bool is_clean(Point p, int own, Params k)
{
    for (int other = dab_after(k.spots, p, -1); other >= 0; other = dab_after(k.spots, p, other)) {
        if (other != own && dab_distance(dab_of(k.spots, other), p) < 0.97f)
            return false;
    }
    return p.x >= 0 && p.y >= 0 && p.x < k.input.width && p.y < k.input.height;
}

/// For each point on the rim of each dab: the picture minus the source, and how much that counts.
Pixel measure_rim(Place at, Params k)
{
    const Dab dab = dab_of(k.spots, at.row);
    Pixel sum = rgba(0, 0, 0, 0);
    for (int tap = 0; tap < 9; ++tap) {
        const Point on = rim_point(dab, at.column, 1 + 0.04f * (tap / 3), k);
        const float along = 0.065f * (tap % 3 - 1);
        const Point p = xy(on.x - along * (on.y - dab.at.y), on.y + along * (on.x - dab.at.x));
        sum = add_pixel(add_pixel(sum, pixel_at(p, k), 1.f / 9), source_of(dab, p, k), -1.f / 9);
    }
    return with_alpha(sum, is_clean(rim_point(dab, at.column, 1, k), at.row, k) ? 1 : dab.count == 1 ? 1e-4f : 0);
}

Pixel correction(Dab spot, Point p, Params k)
{
    Pixel sum = rgba(0, 0, 0, 1e-9f);
    for (int index = spot.first; index < spot.first + spot.count; ++index) {
        const Dab dab = dab_of(k.spots, index);
        const float nearness = smoothstep(3, 1.5f, dab_distance(dab, p)), unit = 1 / (dab.radius * dab.radius);
        if (nearness <= 0)
            continue;
#pragma unroll
        for (int point = 0; point < RIM_POINTS; ++point) {
            const Pixel difference = fetch(k.rim, point, index);
            const Point q = rim_point(dab, point, 1, k);
            const float squared = ((p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y)) * unit;
            sum = add_pixel(sum, with_alpha(difference, 1), nearness * difference.a / (squared + 0.005f));
        }
    }
    return scale_pixel(with_alpha(sum, 0), 1 / sum.a);
}

Pixel cover(Pixel straight, Place at, Params k)
{
    Pixel pixel = premultiply(straight);
    const Point p = xy(at.x, at.y);
    for (int index = dab_after(k.spots, p, -1); index >= 0;) {
        const Dab spot = dab_of(k.spots, index);
        float coverage = 0;
        for (; index >= 0 && index < spot.first + spot.count; index = dab_after(k.spots, p, index))
            coverage = max(coverage, dab_coverage(dab_of(k.spots, index), p));
        if (coverage > 0) {
            const Pixel copy = source_of(spot, p, k);
            pixel = mix_pixel(pixel, spot.mode == SPOTS_HEAL ? add_pixel(copy, correction(spot, p, k), copy.a) : copy, coverage);
        }
    }
    return unpremultiply(pixel);
}
