// A small Gaussian on a CPU, with both directions in one pass over memory. A work-item handles a narrow block. Each
// input row is blurred horizontally into a ring buffer of rows that fits in the L1 cache, and each output row is
// blurred vertically from that buffer. The channels are kept apart, as the epilogue wants them, and only the first
// PK_CHANNELS are blurred: one of a gray picture, and three of an opaque one.
// Constants: the edge mode; the radius in x and y; then PK_MOST + 1 weights for each direction, from the center
// outward.

/// One channel of a row of the block. All of it is summed at once, so it must fit in sixteen registers.
#define PK_VECTORS (PK_RUN / 16)
/// The same with its margins, in floats.
#define PK_LINE ((PK_RUN + 2 * PK_MOST + 15) / 16 * 16)

PK_INLINE void pk_put(float *line, int i, Pixel p)
{
    if (PK_PREMULTIPLIES)
        p = premultiply(p);
    line[i] = p.r;
    if (PK_CHANNELS >= 3)
        line[PK_LINE + i] = p.g, line[2 * PK_LINE + i] = p.b;
    if (PK_CHANNELS == 4)
        line[3 * PK_LINE + i] = p.a;
}

/// The hardware prefetcher does not predict a walk down a narrow column.
#define PK_PREFETCH(picture, format, x, y, count, writes)                                                              \
    for (int i = 0; i < (count) * PK_BYTES(format) + 64; i += 64)                                                      \
        __builtin_prefetch((const void *)(size_t)(picture.pk_data + pk_index(picture, x, y) * PK_BYTES(format) + i), writes)

PK_INLINE void pk_read_line(Picture in, int left, int count, int y, int edge, float *line)
{
    const int row = pk_edge(y, in.height, edge), vectors = (count + 15) / 16;
    if (row >= 0 && left >= in.pk_left && left + 16 * vectors <= in.pk_left + in.pk_columns) {
        PK_PREFETCH(in, PK_IN, left, row + 2, count, 0);
#pragma clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)
        for (int i = 0; i < 16 * vectors; ++i)
            pk_put(line, i, pk_load(in, left + i, row));
    } else {
#pragma clang loop vectorize(disable) unroll(disable)
        for (int i = 0; i < count; ++i)
            pk_put(line, i, pk_from_raw4(in, pk_raw(in, left + i, y, edge)));
    }
}

/// Sets `sums` to the weighted sum of the rows ROW(-radius) to ROW(radius).
#define PK_WEIGH(sums, weights, radius, ROW)                                                                           \
    float16 sums[PK_VECTORS];                                                                                          \
    _Pragma("unroll") for (int j = 0; j < PK_VECTORS; ++j)                                                             \
        sums[j] = weights[0] * ROW(0)[j];                                                                              \
    _Pragma("unroll 1") for (int i = 1; i <= radius; ++i) {                                                            \
        _Pragma("unroll") for (int j = 0; j < PK_VECTORS; ++j)                                                         \
            sums[j] += weights[i] * (ROW(-i)[j] + ROW(i)[j]);                                                          \
    }

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), radius_x = as_int(constants[1]), radius_y = as_int(constants[2]);
    global const float *across = constants + 3, *down = across + PK_MOST + 1;
    const int left = region.x + get_global_id(0) * PK_RUN, count = min(PK_RUN, region.z - left);
    const int top = region.y + get_global_id(1) * PK_ROWS, bottom = min(top + PK_ROWS, region.w);

    float16 lines[PK_CHANNELS * PK_LINE / 16], ring[2 * PK_MOST + 1][PK_CHANNELS * PK_VECTORS], results[PK_CHANNELS * PK_VECTORS];
    float *line = (float *)lines, *result = (float *)results;
    // The ring's rows, listed twice so that a window of them never wraps.
    float16 *rows[2 * (2 * PK_MOST + 1)];
    const int depth = 2 * radius_y + 1;
    for (int i = 0; i < depth; ++i)
        rows[i] = rows[i + depth] = ring[i];
    for (int i = 0; i < PK_CHANNELS * PK_LINE / 16; ++i)
        lines[i] = 0;

    for (int y = top - 2 * radius_y, newest = 0; y < bottom; ++y, newest = newest + 1 == depth ? 0 : newest + 1) {
        pk_read_line(stage.in0, left - radius_x, count + 2 * radius_x, y + radius_y, edge, line);
#pragma unroll 1
        for (int channel = 0; channel < PK_CHANNELS; ++channel) {
#define PK_SHIFTED(dx) ((const PkFloats *)(line + channel * PK_LINE + radius_x + (dx)))
            PK_WEIGH(sums, across, radius_x, PK_SHIFTED)
#pragma unroll
            for (int j = 0; j < PK_VECTORS; ++j)
                rows[newest][channel * PK_VECTORS + j] = sums[j];
        }
        if (y < top)
            continue;

        PK_PREFETCH(stage.out, PK_OUT, left, y + 2, count, 1);
#pragma unroll 1
        for (int channel = 0; channel < PK_CHANNELS; ++channel) {
#define PK_IN_RING(dy) (rows[newest + 1 + radius_y + (dy)] + channel * PK_VECTORS)
            PK_WEIGH(sums, down, radius_y, PK_IN_RING)
#pragma unroll
            for (int j = 0; j < PK_VECTORS; ++j)
                results[channel * PK_VECTORS + j] = sums[j];
        }

        const int gap = PK_CHANNELS == 1 ? 0 : PK_RUN;
#pragma clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)
        for (int i = 0; i < count; ++i) {
            const Pixel p = rgba(result[i], result[gap + i], result[2 * gap + i], PK_CHANNELS == 4 ? result[3 * gap + i] : 1);
            pk_store(stage.out, left + i, y, pk_finish(stage, p, left + i, y));
        }
    }
}
