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

/// The strokes are line segments, binned into a grid so that a pixel visits only the nearby ones, in painting order.
/// `k.more` holds the start of each cell's list, then the lists of segment offsets, then the segments: x, y, dx, dy,
/// radius, softness, erase.
PK_INLINE Pixel pk_mask_brush(Place at, PkValues k)
{
    const Point p = pk_transform(at, k);
    const float last = k.v[10] - 1;
    const int cell = (int)clamp(p.y * k.v[12], 0, last) * (int)k.v[10] + (int)clamp(p.x * k.v[11], 0, last);
    float coverage = 0;
    for (int i = as_int(k.more[cell]); i < as_int(k.more[cell + 1]); ++i) {
        global const float *s = k.more + as_int(k.more[i]);
        const float x = p.x - s[0], y = p.y - s[1];
        const float along = clamp((x * s[2] + y * s[3]) / (s[2] * s[2] + s[3] * s[3] + 1e-20f), 0, 1);
        const float paint = pk_disc(hypot(x - along * s[2], y - along * s[3]), s[4], s[5], k.v[9]);
        coverage = s[6] != 0 ? min(coverage, 1 - paint) : max(coverage, paint);
    }
    return pk_coverage(coverage);
}

PK_INLINE Pixel pk_mask_invert(Pixel a, Place at, PkValues k) { return pk_coverage(1 - a.r); }
PK_INLINE Pixel pk_mask_add(Pixel a, Pixel b, Place at, PkValues k) { return pk_coverage(max(a.r, b.r)); }
PK_INLINE Pixel pk_mask_subtract(Pixel a, Pixel b, Place at, PkValues k) { return pk_coverage(a.r * (1 - b.r)); }
PK_INLINE Pixel pk_mask_intersect(Pixel a, Pixel b, Place at, PkValues k) { return pk_coverage(a.r * b.r); }
