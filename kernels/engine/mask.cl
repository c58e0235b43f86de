// The shapes of core/recipe/mask.h, each as a one-channel picture. plan/masks.cpp lays out the values. For a shape that
// has a position, the first nine values are a matrix from pixels to the shape's own coordinates. The tenth is the size
// of a pixel in those coordinates, which is the minimum width of an edge.

PK_INLINE Pixel pk_coverage(float m) { return rgba(m, m, m, 1); }

/// 1 within radius × (1 - softness), and 0 beyond the radius.
PK_INLINE float pk_disc(float from_center, float radius, float softness, float pixel)
{
    return smoothstep(radius + pixel / 2, radius * (1 - softness) - pixel / 2, from_center);
}

/// 1 up to 0, and 0 from `softness` on. The offset of 1e-6 keeps rounding errors from flipping values on the boundary.
PK_INLINE float pk_falloff(float beyond, float softness) { return 1 - smoothstep(1e-6f, softness + 2e-6f, beyond); }

PK_INLINE Pixel pk_mask_full(Place at, PkValues k) { return pk_coverage(1); }
PK_INLINE Pixel pk_mask_gradient(Place at, PkValues k) { return pk_coverage(smoothstep(1, 0, pk_transform(at, k).x)); }

PK_INLINE Pixel pk_mask_ellipse(Place at, PkValues k)
{
    const Point p = pk_transform(at, k);
    return pk_coverage(pk_disc(hypot(p.x, p.y), 1, k.v[10], k.v[9]));
}

PK_INLINE Pixel pk_mask_picture(Place at, PkValues k)
{
    const Point p = pk_transform(at, k);
    return pk_coverage(clamp(gray(lookup(k.picture, p.x, p.y)), 0, 1));
}

PK_INLINE Pixel pk_mask_luminance(Pixel p, Place at, PkValues k)
{
    const float value = clamp(gray(p), 0, 1);
    return pk_coverage(pk_falloff(max(k.v[0] - value, value - k.v[1]), k.v[2]));
}

PK_INLINE Pixel pk_mask_color(Pixel p, Place at, PkValues k)
{
    const float r = p.r - k.v[0], g = p.g - k.v[1], b = p.b - k.v[2];
    return pk_coverage(pk_falloff(sqrt((r * r + g * g + b * b) / 3) - k.v[3], k.v[4]));
}

PK_INLINE Pixel pk_mask_places(Place at, PkValues k)
{
    const Point p = pk_transform(at, k);
    return rgba(p.x, p.y, 0, 1);
}

// Strokes and polygons are line segments, binned into a grid so that a pixel visits only the nearby ones, in order. The
// values 10 to 13 are the grid's columns and rows, and its cells per unit. `k.more` holds the grid of plan/cellgrid.h, and
// then the segments, each of which starts with x, y, dx and dy.

PK_INLINE int pk_cell(Point p, PkValues k)
{
    return (int)clamp(p.y * k.v[13], 0, k.v[11] - 1) * (int)k.v[10] + (int)clamp(p.x * k.v[12], 0, k.v[10] - 1);
}

PK_INLINE global const float *pk_segment(PkValues k, int entry, int size)
{
    return k.more + (int)k.more[(int)(k.v[10] * k.v[11])] + size * (int)k.more[entry];
}

PK_INLINE float pk_from_segment(Point p, global const float *s)
{
    const float x = p.x - s[0], y = p.y - s[1];
    const float along = clamp((x * s[2] + y * s[3]) / (s[2] * s[2] + s[3] * s[3] + 1e-20f), 0, 1);
    return hypot(x - along * s[2], y - along * s[3]);
}

/// A place is inside if the outline winds around it, so a lasso that crosses itself has no holes.
PK_INLINE Pixel pk_mask_polygon(Place at, PkValues k)
{
    const Point p = pk_transform(at, k);
    const int cell = pk_cell(p, k);
    float distance = k.v[9];
    int winding = 0;
    for (int i = (int)k.more[cell]; i < (int)k.more[cell + 1]; ++i) {
        // The fifth value is the end's y, which must equal the next segment's start exactly.
        global const float *s = pk_segment(k, i, 5);
        distance = min(distance, pk_from_segment(p, s));
        if ((s[1] <= p.y) != (s[4] <= p.y) && p.x < s[0] + (p.y - s[1]) / s[3] * s[2])
            winding += s[3] > 0 ? 1 : -1;
    }
    return pk_coverage(clamp(0.5f + (winding != 0 ? distance : -distance) / k.v[9], 0, 1));
}

/// The greatest of the pixel and of eight around it, or with a sign of -1 the least. The values are the sign, and the
/// first four offsets.
PK_INLINE Pixel pk_mask_spread(Place at, PkValues k)
{
    float most = k.v[0] * fetch(k.picture, at.column, at.row).r;
#pragma unroll
    for (int tap = 0; tap < 8; ++tap) {
        const int way = tap < 4 ? 1 : -1, dx = (int)k.v[1 + tap % 4 * 2], dy = (int)k.v[2 + tap % 4 * 2];
        most = max(most, k.v[0] * fetch(k.picture, at.column + way * dx, at.row + way * dy).r);
    }
    return pk_coverage(k.v[0] * most);
}

// Refining a mask. Near its edge, each pixel is taken to be a mix of two colors: the mean of the nearby pixels that are
// surely inside, and that of those surely outside. `soft` is the mask, blurred.

PK_INLINE float pk_sureness(float mask, float soft) { return mask * (smoothstep(0.8f, 0.97f, soft) + 0.01f * soft * soft); }
PK_INLINE float pk_dot(Pixel a, Pixel b) { return a.r * b.r + a.g * b.g + a.b * b.b; }
/// Transparent pixels have no color of their own.
PK_INLINE Pixel pk_guide(Pixel p) { return with_alpha(premultiply(clamp_pixel(p)), 1); }

/// The value is 1 for the inside, and 0 for the outside.
PK_INLINE Pixel pk_sure_colors(Pixel p, Pixel mask, Pixel soft, Place at, PkValues k)
{
    return scale_pixel(pk_guide(p), pk_sureness(mix(1 - mask.r, mask.r, k.v[0]), mix(1 - soft.r, soft.r, k.v[0])));
}

PK_INLINE Pixel pk_sure_squares(Pixel p, Pixel mask, Pixel soft, Place at, PkValues k)
{
    const float square = pk_dot(pk_guide(p), pk_guide(p));
    return rgba(square * pk_sureness(mask.r, soft.r), square * pk_sureness(1 - mask.r, 1 - soft.r), 0, 0);
}

PK_INLINE Pixel pk_mask_refined(Pixel p, Pixel mask, Pixel soft, Pixel inside, Pixel outside, Pixel squares, Place at, PkValues k)
{
    const float per_inside = 1 / max(inside.a, 1e-6f), per_outside = 1 / max(outside.a, 1e-6f);
    const Pixel front = scale_rgb(inside, per_inside), back = scale_rgb(outside, per_outside), way = add_pixel(front, back, -1);
    const float contrast = pk_dot(way, way) + 1e-6f, share = pk_dot(add_pixel(pk_guide(p), back, -1), way) / contrast;
    // The more the colors of a side vary, the further from its mean a pixel may be and still belong wholly to it.
    const float front_varies = sqrt(max(squares.r * per_inside - pk_dot(front, front), 0) / contrast + 1e-4f / contrast);
    const float back_varies = sqrt(max(squares.g * per_outside - pk_dot(back, back), 0) / contrast + 1e-4f / contrast);
    const float low = min(back_varies + 0.02f, 0.4f), high = 1 - min(front_varies + 0.02f, 0.4f);
    const float trust = smoothstep(1.1f, 0.7f, front_varies + back_varies) * smoothstep(1e-4f, 1e-3f, min(inside.a, outside.a));
    const float is_near = smoothstep(0.01f, 0.08f, min(soft.r, 1 - soft.r));
    return pk_coverage(mix(mask.r, clamp((share - low) / (high - low), 0, 1), trust * is_near));
}

/// What an isolated step sees. Pixels on the mask's edge hold some of the other side's color, so they count little.
PK_INLINE Pixel pk_isolate(Pixel p, Pixel mask, Place at, PkValues k)
{
    const float m = clamp(mask.r, 0, 1), square = m * m;
    return with_alpha(p, p.a * (0.999f * square * square * square + 0.001f * m));
}

/// The colors of an isolated step's result, with the alpha of its input.
PK_INLINE Pixel pk_rejoin(Pixel before, Pixel after, Place at, PkValues k)
{
    return mix_rgb(before, after, after.a > 1e-7f ? 1.f : 0.f);
}

PK_INLINE Pixel pk_mask_invert(Pixel a, Place at, PkValues k) { return pk_coverage(1 - a.r); }
PK_INLINE Pixel pk_mask_add(Pixel a, Pixel b, Place at, PkValues k) { return pk_coverage(max(a.r, b.r)); }
PK_INLINE Pixel pk_mask_subtract(Pixel a, Pixel b, Place at, PkValues k) { return pk_coverage(a.r * (1 - b.r)); }
PK_INLINE Pixel pk_mask_intersect(Pixel a, Pixel b, Place at, PkValues k) { return pk_coverage(a.r * b.r); }
