// Brush strokes, in the grid of segments that mask.cl describes. A segment goes on with the radius at both ends,
// softness, erase, flow, its stroke's number, whether it keeps to a color, and that color. On a CPU, each value here is
// a vector for sixteen pixels.

#if PK_CPU
typedef float16 PkValue;
typedef PkPixels PkColor;
#else
typedef float PkValue;
typedef Pixel PkColor;
#endif

/// `along` gets how far along the segment its nearest point is.
PK_INLINE PkValue pk_squared_distance(PkValue px, PkValue py, global const float *s, PkValue *along)
{
    const PkValue x = px - s[0], y = py - s[1];
    *along = clamp((x * s[2] + y * s[3]) * (1 / (s[2] * s[2] + s[3] * s[3] + 1e-20f)), 0, 1);
    const PkValue dx = x - *along * s[2], dy = y - *along * s[3];
    return dx * dx + dy * dy;
}

PK_INLINE PkValue pk_paint(PkValue px, PkValue py, PkColor below, int cell, PkValues k)
{
    PkValue coverage = 0, before = 0, along;
    float stroke = -1;
    for (int i = (int)k.more[cell], end = (int)k.more[cell + 1]; i < end;) {
        global const float *s = pk_segment(k, i, 14), *next;
        before = s[9] != stroke ? coverage : before, stroke = s[9];
        PkValue nearest = pk_squared_distance(px, py, s, &along);
        const PkValue radius = mix(s[4], s[5], along), half_pixel = k.v[9] / 2;
        // While the radius stays the same, only the nearest segment of a stroke counts.
        while (++i < end && s[4] == s[5] && (next = pk_segment(k, i, 14))[9] == stroke && next[4] == s[4] && next[5] == s[4])
            nearest = min(nearest, pk_squared_distance(px, py, next, &along));
        PkValue paint = smoothstep(radius + half_pixel, radius * (1 - s[6]) - half_pixel, sqrt(nearest));
        if (s[10] != 0) {
            const PkValue r = below.r - s[11], g = below.g - s[12], b = below.b - s[13], light = (r + g + b) / 3;
            // Light and shade on one thing differ more in brightness than in color.
            const PkValue color = (r - light) * (r - light) + (g - light) * (g - light) + (b - light) * (b - light);
            paint *= smoothstep(0.22f, 0.1f, sqrt(light * light + 2 * color));
        }
        const float flow = s[8];
        if (s[7] != 0)
            coverage = min(coverage, flow < 1 ? before * (1 - flow * paint) : 1 - paint);
        else
            coverage = max(coverage, flow < 1 ? mix(before, 1, flow * paint) : paint);
    }
    return coverage;
}

#if PK_CPU

PK_INLINE PkPixels pk_mask_guided_brush(PkPixels below, PkPlaces at, PkValues k)
{
    float16 x = k.v[0] * at.x + (k.v[1] * at.y + k.v[2]), y = k.v[3] * at.x + (k.v[4] * at.y + k.v[5]);
    if (k.v[6] != 0 || k.v[7] != 0 || k.v[8] != 1) {
        const float16 w = k.v[6] * at.x + (k.v[7] * at.y + k.v[8]);
        x = w > 0 ? x / w : -1e7f, y = w > 0 ? y / w : -1e7f;
    }
    const int16 cells = PK_CONVERT(clamp(y * k.v[13], 0, k.v[11] - 1), int16) * (int)k.v[10]
                        + PK_CONVERT(clamp(x * k.v[12], 0, k.v[10] - 1), int16);
    // The pixels lie on a line, so each cell has one run of them. Mostly that is all sixteen.
    float16 coverage = 0;
    int done = -1;
#pragma clang loop unroll(disable)
    for (int lane = 0; lane < 16 && (done != cells.sf || k.v[6] != 0); ++lane) {
        const int cell = ((const int *)&cells)[lane];
        if (cell != done)
            coverage = cells == cell ? pk_paint(x, y, below, cell, k) : coverage;
        done = cell;
    }
    return pk_pixels(coverage, coverage, coverage, 1);
}

PK_INLINE PkPixels pk_mask_brush(PkPlaces at, PkValues k) { return pk_mask_guided_brush(pk_pixels(0, 0, 0, 0), at, k); }

#else

PK_INLINE Pixel pk_mask_guided_brush(Pixel below, Place at, PkValues k)
{
    const Point p = pk_transform(at, k);
    return pk_coverage(pk_paint(p.x, p.y, below, pk_cell(p, k), k));
}

PK_INLINE Pixel pk_mask_brush(Place at, PkValues k) { return pk_mask_guided_brush(rgba(0, 0, 0, 0), at, k); }

#endif
