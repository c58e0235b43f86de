// Warps and transforms: pk_locate() returns the input position of each output pixel.
// PK_EDGE is the edge mode. PK_EXACT takes the nearest pixel, for moves by whole pixels. PK_SHRINKS averages over the
// patch of input that a pixel covers. With neither, sampling is bilinear.

/// Clamps NaN and huge positions to a range that an int can hold.
PK_INLINE Point pk_source_of(PkStage stage, int x, int y)
{
    const Point p = pk_locate(stage, x, y);
    return xy(clamp(p.x, -1e7f, 1e7f), clamp(p.y, -1e7f, 1e7f));
}

/// The top left of the four pixels around a position, and how far the position is from it.
typedef struct {
    int column, row;
    float across, down;
} PkCorner;

PK_INLINE PkCorner pk_corner(float x, float y)
{
    const float left = floor(x - 0.5f), top = floor(y - 0.5f);
    const PkCorner corner = {(int)left, (int)top, x - 0.5f - left, y - 0.5f - top};
    return corner;
}

PK_INLINE bool pk_is_inside(Picture in, PkCorner at)
{
    return ((uint)(at.column - in.pk_left) < (uint)(in.pk_columns - 1)) & ((uint)(at.row - in.pk_top) < (uint)(in.pk_rows - 1));
}

PK_INLINE float4 pk_between(float4 a, float4 b, float4 c, float4 d, PkCorner at)
{
    const float4 upper = a + (b - a) * at.across, lower = c + (d - c) * at.across;
    return upper + (lower - upper) * at.down;
}

PK_INLINE float4 pk_bilinear_inside(Picture in, PkCorner at)
{
    const long upper = pk_index(in, at.column, at.row), lower = upper + in.pk_stride;
    return pk_with_known_alpha(
        pk_between(pk_raw_at(in, upper), pk_raw_at(in, upper + 1), pk_raw_at(in, lower), pk_raw_at(in, lower + 1), at));
}

PK_INLINE float4 pk_bilinear(Picture in, float x, float y)
{
    const PkCorner at = pk_corner(x, y);
    const int column = at.column, row = at.row;
    if (pk_is_inside(in, at))
        return pk_bilinear_inside(in, at);
    if (PK_EDGE == PK_TRANSPARENT && (column < -1 || row < -1 || column >= in.width || row >= in.height))
        return 0;
    return pk_between(pk_raw(in, column, row, PK_EDGE), pk_raw(in, column + 1, row, PK_EDGE),
                      pk_raw(in, column, row + 1, PK_EDGE), pk_raw(in, column + 1, row + 1, PK_EDGE), at);
}

/// The spacing of three samples along the vector from `p` to the neighboring pixel's source. Bilinear sampling already
/// covers a distance of one pixel, so the spacing is 0 there and grows with the distance. A very long distance is
/// treated as a seam in the warp rather than as shrinking.
PK_INLINE Point pk_spread(Point p, Point neighbor)
{
    const float dx = neighbor.x - p.x, dy = neighbor.y - p.y, way = max(hypot(dx, dy), 1);
    const float share = way > 1.02f && way < 20 ? (way - 1) / (3 * way) : 0;
    return xy(dx * share, dy * share);
}

PK_INLINE float4 pk_sample_patch(Picture in, Point p, Point across, Point down)
{
#if PK_EXACT
    return pk_raw(in, (int)floor(p.x), (int)floor(p.y), PK_EDGE);
#else
    const int wide = PK_SHRINKS && (across.x != 0 || across.y != 0), tall = PK_SHRINKS && (down.x != 0 || down.y != 0);
    if (!(wide | tall))
        return pk_bilinear(in, p.x, p.y);
    float4 sum = 0;
    for (int j = -tall; j <= tall; ++j)
        for (int i = -wide; i <= wide; ++i)
            sum += pk_bilinear(in, p.x + i * across.x + j * down.x, p.y + i * across.y + j * down.y);
    return sum * (wide & tall ? 1.f / 9 : 1.f / 3);
#endif
}

#if PK_CPU

// Markers that replace the index of a pixel's top left sample: the pixel needs the slow path, or lies outside the
// input.
#define PK_SLOW_PATH -1
#define PK_OUTSIDE -2

// A work-item handles a small block, so that reads of a rotated picture still hit the cache. Positions, weights and the
// epilogue are vectorized across pixels; only the sampling is done pixel by pixel.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const Picture in = stage.in0;
    const int left = region.x + get_global_id(0) * PK_RUN, count = min(PK_RUN, region.z - left);
    const int top = region.y + get_global_id(1) * PK_ROWS, bottom = min(top + PK_ROWS, region.w);
    float xs[2][PK_RUN + 16], ys[2][PK_RUN + 16], spread[4][PK_RUN], across[PK_RUN], down[PK_RUN];
    int corners[PK_RUN];
    float4 raw[PK_RUN];
    // A patch needs the source positions of the next column and row, so positions are computed one step ahead.
    for (int y = top - PK_SHRINKS; y < bottom; ++y) {
        const int now = y & 1, next = (y + PK_SHRINKS) & 1;
        PK_ACROSS_PIXELS
        for (int i = 0; i < PK_RUN + 16 * PK_SHRINKS; ++i) {
            const Point p = pk_source_of(stage, left + i, y + PK_SHRINKS);
            xs[next][i] = p.x, ys[next][i] = p.y;
        }
        if (y < top)
            continue;
        PK_ACROSS_PIXELS
        for (int i = 0; i < PK_RUN; ++i) {
            const Point p = xy(xs[now][i], ys[now][i]);
            const float shift = PK_EXACT ? 0 : 0.5f, x = floor(p.x - shift), y = floor(p.y - shift);
            const int column = (int)x - in.pk_left, row = (int)y - in.pk_top;
            bool plain = ((uint)column < (uint)(in.pk_columns - !PK_EXACT)) & ((uint)row < (uint)(in.pk_rows - !PK_EXACT));
            bool outside = PK_EDGE == PK_TRANSPARENT && (x < -1) | (y < -1) | (x >= in.width) | (y >= in.height);
#if PK_SHRINKS
            const Point wide = pk_spread(p, xy(xs[now][i + 1], ys[now][i + 1]));
            const Point tall = pk_spread(p, xy(xs[next][i], ys[next][i]));
            spread[0][i] = wide.x, spread[1][i] = wide.y, spread[2][i] = tall.x, spread[3][i] = tall.y;
            const bool is_point = fabs(wide.x) + fabs(wide.y) + fabs(tall.x) + fabs(tall.y) == 0;
            plain &= is_point, outside &= is_point;
#endif
            corners[i] = plain ? (int)((uint)row * in.pk_stride + column) : outside ? PK_OUTSIDE : PK_SLOW_PATH;
            across[i] = p.x - shift - x, down[i] = p.y - shift - y;
        }
        for (int i = 0; i < count; ++i) {
            const long corner = corners[i];
            if (__builtin_expect(corner < 0, 0)) {
                raw[i] = corner == PK_OUTSIDE ? (float4)(0)
                                              : pk_sample_patch(in, xy(xs[now][i], ys[now][i]), xy(spread[0][i], spread[1][i]),
                                                                xy(spread[2][i], spread[3][i]));
            } else if (PK_EXACT) {
                raw[i] = pk_raw_at(in, corner);
            } else {
                const float8 upper = pk_raw_pair(in, corner), both = upper + (pk_raw_pair(in, corner + in.pk_stride) - upper) * down[i];
                raw[i] = both.lo + (both.hi - both.lo) * across[i];
            }
        }
        pk_finish_run(stage, (const float *)raw, left, y, count);
    }
}

#else

// A work-item handles a short column, so that each source position is reused for the patch of the pixel above.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int x = region.x + get_global_id(0), top = region.y + get_global_id(1) * PK_ROWS;
    if (x >= region.z)
        return;
#if !PK_SHRINKS && !PK_EXACT
    // Away from the edges there is no branch between the reads, so the card waits for all of them at once.
    PkCorner corners[PK_ROWS];
    bool inside = top + PK_ROWS <= region.w;
#pragma unroll
    for (int i = 0; i < PK_ROWS; ++i) {
        const Point source = pk_source_of(stage, x, top + i);
        corners[i] = pk_corner(source.x, source.y);
        inside &= pk_is_inside(stage.in0, corners[i]);
    }
    if (inside) {
        float4 raw[PK_ROWS];
#pragma unroll
        for (int i = 0; i < PK_ROWS; ++i)
            raw[i] = pk_bilinear_inside(stage.in0, corners[i]);
#pragma unroll
        for (int i = 0; i < PK_ROWS; ++i)
            pk_finish_one(stage, raw[i], x, top + i);
        return;
    }
#endif
    Point p = pk_source_of(stage, x, top);
#if PK_EXACT
#pragma unroll
#endif
    for (int i = 0; i < PK_ROWS; ++i) {
        const int y = top + i;
        const Point below = pk_source_of(stage, x, y + 1), across = pk_spread(p, pk_source_of(stage, x + 1, y));
        if (y < region.w)
            pk_finish_one(stage, pk_sample_patch(stage.in0, p, across, pk_spread(p, below)), x, y);
        p = below;
    }
}

#endif
