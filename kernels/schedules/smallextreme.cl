// A minimum (PK_MINIMUM) or maximum of a small rectangle on a GPU, with both directions in one pass over memory. A
// work-group filters PK_ROWS rows of PK_RUN columns vertically into local memory, and then horizontally from there.
// Constants: the edge mode; the radius in x and y; how many columns of the result a work-group makes.

#if PK_IN == PK_FLOAT
typedef float4 PkValue;
#define PK_VALUE(stored) (stored)
#define PK_STORED(value) (value)
#else
typedef int4 PkValue;
#define PK_VALUE convert_int4
#if PK_IN == PK_BITS8
#define PK_STORED convert_uchar4
#else
#define PK_STORED convert_ushort4
#endif
#endif

PK_INLINE PkValue pk_join(PkValue a, PkValue b) { return (PK_MINIMUM ? a < b : a > b) ? a : b; }

/// Fills `made` with PK_ROWS windows of `side` values, which must be at least PK_ROWS. They all share their middle
/// part, so each needs only a few more values at either end. AT(i) gives a value.
#define PK_WINDOWS(made, side, AT)                                                                                     \
    PkValue made[PK_ROWS];                                                                                             \
    made[PK_ROWS - 1] = AT(PK_ROWS - 1);                                                                               \
    for (int i = PK_ROWS; i < side; ++i)                                                                               \
        made[PK_ROWS - 1] = pk_join(made[PK_ROWS - 1], AT(i));                                                         \
    _Pragma("unroll") for (int i = PK_ROWS - 2; i >= 0; --i)                                                           \
        made[i] = pk_join(made[i + 1], AT(i));                                                                         \
    PkValue later = made[PK_ROWS - 1];                                                                                 \
    _Pragma("unroll") for (int i = 1; i < PK_ROWS; ++i)                                                                \
        later = pk_join(later, AT(side + i - 1)), made[i] = pk_join(made[i], later);

/// Pixels outside the buffer are never needed, and get arbitrary values.
PK_INLINE PkValue pk_value_at(Picture in, int column, int y, int edge)
{
    const int row = pk_edge(y, in.height, edge);
    if ((column | row) < 0)
        return 0;
    return PK_VALUE(((global const PkStored *)in.pk_data)[pk_index(in, column, clamp(row, in.pk_top, in.pk_top + in.pk_rows - 1))]);
}

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const Picture in = stage.in0;
    const int edge = as_int(constants[0]), radius_x = as_int(constants[1]), radius_y = as_int(constants[2]);
    const int width = as_int(constants[3]), left = region.x + get_group_id(0) * width, top = region.y + get_group_id(1) * PK_ROWS;
    // The odd length puts neighboring rows in different banks.
    local PkStored columns[PK_ROWS][PK_RUN + 1];

    const int first = top - radius_y;
    const bool is_inside = first >= in.pk_top && top + PK_ROWS + radius_y <= in.pk_top + in.pk_rows;
    for (int x = get_local_id(0); x < PK_RUN; x += get_local_size(0)) {
        const int wanted = pk_edge(left - radius_x + x, in.width, edge);
        const int column = wanted < 0 ? -1 : clamp(wanted, in.pk_left, in.pk_left + in.pk_columns - 1);
        global const PkStored *pixels = (global const PkStored *)in.pk_data + pk_index(in, column, first);
#define PK_DIRECTLY(i) PK_VALUE(pixels[(i) * in.pk_stride])
#define PK_WITH_EDGE(i) pk_value_at(in, column, first + (i), edge)
#define PK_KEEP_COLUMN _Pragma("unroll") for (int i = 0; i < PK_ROWS; ++i) columns[i][x] = PK_STORED(made[i]);
        if (is_inside && column >= 0) {
            PK_WINDOWS(made, 2 * radius_y + 1, PK_DIRECTLY)
            PK_KEEP_COLUMN
        } else {
            PK_WINDOWS(made, 2 * radius_y + 1, PK_WITH_EDGE)
            PK_KEEP_COLUMN
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int job = get_local_id(0); job < width; job += get_local_size(0)) {
        const int y = job % PK_ROWS, x = job - y;
#define PK_IN_ROW(i) PK_VALUE(columns[y][x + (i)])
        PK_WINDOWS(made, 2 * radius_x + 1, PK_IN_ROW)
        global PkStored *out = (global PkStored *)stage.out.pk_data + pk_index(stage.out, left + x, top + y);
#pragma unroll
        for (int i = 0; i < PK_ROWS; ++i)
            if (top + y < region.w && left + x + i < region.z)
                out[i] = PK_STORED(made[i]);
    }
}
