// The exact median of each channel over a square, from a padded input in the output's own format. Channels are all
// alike here, so a row is just a run of numbers. PK_RADIUS is 1 or 2, or 0 for the radius in the constants.

/// Channels that a work-item takes.
#define PK_RUN (PK_CPU ? 512 : 1)

#if PK_RADIUS > 0

#define PK_SIDE (2 * PK_RADIUS + 1)
#define PK_KEPT (PK_SIDE * PK_SIDE / 2 + 2)

PK_INLINE void pk_order(PkChannel *low, PkChannel *high)
{
    const PkChannel a = *low, b = *high;
    *low = a < b ? a : b, *high = a < b ? b : a;
}

/// Forgetful selection: of just over half the values, neither the least nor the greatest is the median. So drop those
/// two, take in the next value, and repeat until one is left.
PK_INLINE PkChannel pk_median(global const PkChannel *corner, long stride)
{
    PkChannel v[PK_KEPT];
#pragma unroll
    for (int i = 0; i < PK_KEPT - 1; ++i)
        v[i] = corner[i / PK_SIDE * stride + i % PK_SIDE * 4];
#pragma unroll
    for (int low = 0; low < PK_KEPT - 2; ++low) {
        const int next = PK_KEPT - 1 + low, high = PK_KEPT - 1, count = PK_KEPT - low;
        v[high] = corner[next / PK_SIDE * stride + next % PK_SIDE * 4];
#pragma unroll
        for (int i = 0; i < PK_KEPT / 2; ++i)
            if (i < count / 2)
                pk_order(&v[low + i], &v[high - i]);
#pragma unroll
        for (int i = 1; i <= PK_KEPT / 2; ++i) {
            if (i < (count + 1) / 2) {
                pk_order(&v[low], &v[low + i]);
                pk_order(&v[high - i], &v[high]);
            }
        }
    }
    return v[PK_KEPT - 2];
}

PK_INLINE void pk_medians(global const PkChannel *corner, long stride, int radius, int count, global PkChannel *out)
{
#if PK_CPU
#pragma clang loop vectorize(assume_safety) interleave_count(1)
#endif
    for (int i = 0; i < count; ++i)
        out[i] = pk_median(corner + i, stride);
}

#else

#if PK_IN == PK_FLOAT
// Floats sort as these integers do.
typedef uint PkKey;
PK_INLINE float pk_value_of(uint key) { return as_float(key >> 31 ? key ^ 0x80000000u : ~key); }
#else
typedef PkChannel PkKey;
PK_INLINE PkChannel pk_value_of(PkKey key) { return key; }
#endif

/// The median is the greatest value that no more than half are below, which a binary search finds bit by bit.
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

#endif

PK_KERNEL pk_main(PK_ARGUMENTS)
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
