// The exact median of each channel over a square. The input is padded, and has the same format as the output. All
// channels are treated alike, so a row is just an array of numbers, of which a work-item handles PK_RUN.
// Constants: the radius.

#if PK_IN == PK_FLOAT
// Integer keys that sort in the same order as the floats that they stand for.
typedef uint PkKey;
PK_INLINE float pk_value_of(uint key) { return as_float(key >> 31 ? key ^ 0x80000000u : ~key); }
#else
typedef PkChannel PkKey;
PK_INLINE PkChannel pk_value_of(PkKey key) { return key; }
#endif

/// The median is the largest value that has at most half of the window below it. A binary search finds it bit by bit.
PK_INLINE void pk_medians(global const PkChannel *corner, long stride, int radius, int count, global PkChannel *out)
{
    const int side = 2 * radius + 1;
    PkKey found[PK_RUN], below_in_row[PK_RUN];
    PkChannel tried[PK_RUN];
    ushort below[PK_RUN];
    for (int i = 0; i < count; ++i)
        found[i] = 0;
    for (PkKey bit = (PkKey)1 << (8 * sizeof(PkKey) - 1); bit != 0; bit >>= 1) {
        for (int i = 0; i < count; ++i)
            tried[i] = pk_value_of(found[i] | bit), below[i] = 0;
        for (int dy = 0; dy < side; ++dy) {
            global const PkChannel *row = corner + dy * stride;
            for (int i = 0; i < count; ++i)
                below_in_row[i] = row[i] < tried[i];
            for (int dx = 1; dx < side; dx += 2)
                for (int i = 0; i < count; ++i)
                    below_in_row[i] += (row[i + 4 * dx] < tried[i]) + (row[i + 4 * dx + 4] < tried[i]);
            for (int i = 0; i < count; ++i)
                below[i] += below_in_row[i];
        }
        for (int i = 0; i < count; ++i)
            found[i] |= below[i] <= side * side / 2 ? bit : 0;
    }
    for (int i = 0; i < count; ++i)
        out[i] = pk_value_of(found[i]);
}

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int radius = as_int(constants[0]), y = region.y + get_global_id(1), first = get_global_id(0) * PK_RUN;
    const int left = 4 * (region.z - region.x) - first;
    if (left <= 0 || y >= region.w)
        return;
    pk_medians((global const PkChannel *)stage.in0.pk_data + 4 * pk_index(stage.in0, region.x - radius, y - radius) + first,
               4L * stage.in0.pk_stride, radius, PK_RUN == 1 ? 1 : min(left, PK_RUN),
               (global PkChannel *)stage.out.pk_data + 4 * pk_index(stage.out, region.x, y) + first);
}
