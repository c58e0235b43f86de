// The value of a spots parameter. Each spot is a run of dabs: one for a click, and many for a stroke. plan/spots.cpp
// lays out the values.

/// Places and lengths are in pixels. `offset` leads from `at` to its source, and `move` from the stroke's previous dab to
/// this one. The dabs of its spot are `count` from `first` on.
typedef struct {
    Point at, offset, move;
    float radius, softness, strength;
    int mode, first, count;
} Dab;

typedef struct {
    int count;
    global const float *pk_values;
} Spots;

PK_INLINE Spots pk_spots(Picture packed)
{
    global const float *values = (global const float *)packed.pk_data;
    const Spots spots = {(int)values[0], values};
    return spots;
}

PK_INLINE Dab dab_of(Spots spots, int index)
{
    global const float *v = spots.pk_values + 4 + 12 * clamp(index, 0, max(spots.count - 1, 0));
    const Dab dab = {xy(v[0], v[1]), xy(v[2], v[3]), xy(v[4], v[5]), v[6], v[7], v[8], (int)v[9], (int)v[10], (int)v[11]};
    return dab;
}

/// Of the dabs in the grid cell of `p`, the first whose index is at least `least`, or with `back` the one before that.
PK_INLINE int pk_dab_near(Spots spots, Point p, int least, int back)
{
    if (spots.count == 0)
        return -1;
    global const float *v = spots.pk_values, *grid = v + 4 + 12 * spots.count;
    const int cell = (int)clamp(p.y * v[3], 0, v[1] - 1) * (int)v[1] + (int)clamp(p.x * v[2], 0, v[1] - 1);
    const int start = (int)grid[cell], end = (int)grid[cell + 1];
    int low = start;
    for (int high = end; low < high;) {
        const int middle = (low + high) / 2;
        if (grid[middle] < least)
            low = middle + 1;
        else
            high = middle;
    }
    return low - back >= start && low - back < end ? (int)grid[low - back] : -1;
}

/// The index of the next dab that may cover `p`, or -1. Start with an `index` of -1.
PK_INLINE int dab_after(Spots spots, Point p, int index) { return pk_dab_near(spots, p, index + 1, 0); }
/// The same going backward. Start with spots.count.
PK_INLINE int dab_before(Spots spots, Point p, int index) { return pk_dab_near(spots, p, index, 1); }

/// How far `p` is from the dab's center, where its radius is 1.
PK_INLINE float dab_distance(Dab dab, Point p) { return hypot(p.x - dab.at.x, p.y - dab.at.y) / dab.radius; }
/// The dab's strength, fading to 0 at its radius.
PK_INLINE float dab_coverage(Dab dab, Point p)
{
    return dab.strength * smoothstep(1, 1 - max(dab.softness, min(1 / dab.radius, 1)), dab_distance(dab, p));
}
