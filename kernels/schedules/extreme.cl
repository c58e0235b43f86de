// One direction of a minimum (PK_MINIMUM) or maximum on a CPU: vertical if PK_DOWN, else horizontal.
// Constants: as in window.cl.

#include "../engine/wide.cl"

PK_INLINE PkWide pk_join(PkWide a, PkWide b) { return (PK_MINIMUM ? a < b : a > b) ? a : b; }

#if PK_DOWN

/// Combines row `from` of the input into the running extremes `runs`, or initializes them with it if `start`. Unless
/// `to` is -1, the extremes are then written to row `to` of the output, combined with its contents if `joins`.
PK_INLINE void pk_advance(PkStage stage, int from, int edge, bool start, PkAlignedWide *runs, int to, bool joins, int left,
                          int right)
{
    global const PkStored *row = pk_row(stage.in0, from, edge);
    global PkStored *out = pk_row(stage.out, to, PK_TRANSPARENT);
    for (int x = left; x < right; x += PK_WIDE, ++runs) {
        const PkWide pixels = pk_load_wide(stage.in0, row, x, PK_CLAMP), run = start ? pixels : pk_join(*runs, pixels);
        *runs = run;
        if (out)
            pk_store_wide(out + x, joins ? pk_join(run, pk_load_wide(stage.out, out, x, PK_CLAMP)) : run, right - x);
    }
}

// The method of window.cl, on a strip of columns.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), radius = as_int(constants[1]), share = as_int(constants[2]);
    const int left = region.x + get_global_id(0) * PK_RUN, right = min(left + PK_RUN, region.z);
    const int top = region.y + get_global_id(1) * share, bottom = min(top + share, region.w);
    PkAlignedWide runs[PK_RUN / PK_WIDE];
    for (int first = top; first < bottom; first += 2 * radius + 1) {
        const int last = first + 2 * radius;
        for (int y = last; y >= first; --y)
            pk_advance(stage, y - radius, edge, y == last, runs, y < bottom ? y : -1, false, left, right);
        for (int y = first + 1; y <= last && y < bottom; ++y)
            pk_advance(stage, y + radius, edge, y == first + 1, runs, y, true, left, right);
    }
}

#else

// A work-item handles part of a row. Combining the row with itself shifted by 1, 2, 4... doubles the window each time.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), radius = as_int(constants[1]), side = 2 * radius + 1;
    const int left = region.x + get_global_id(0) * PK_RUN, count = min(PK_RUN, region.z - left);
    const int y = region.y + get_global_id(1);
    global const PkStored *row = pk_row(stage.in0, y, PK_CLAMP);
    global PkStored *out = pk_row(stage.out, y, PK_CLAMP) + left;

    PkAlignedWide cells[(PK_RUN + 2 * PK_MOST) / PK_WIDE + 2];
    PkStored *line = (PkStored *)cells;
    for (int i = 0; i < count + side; i += PK_WIDE)
        *(PkWide *)(line + i) = pk_load_wide(stage.in0, row, left - radius + i, edge);
    int window = 1;
    for (; 2 * window < side; window *= 2)
        for (int i = 0; i < count + side - 2 * window; i += PK_WIDE)
            *(PkWide *)(line + i) = pk_join(*(PkWide *)(line + i), *(PkWide *)(line + i + window));
    for (int i = 0; i < count; i += PK_WIDE)
        pk_store_wide(out + i, pk_join(*(PkWide *)(line + i), *(PkWide *)(line + i + side - window)), count - i);
}

#endif
