// A small Gaussian on a CPU, with both directions in one pass over memory. A work-item handles a narrow block. Each
// input row is blurred horizontally into a ring buffer of rows that fits in the L1 cache, and each output row is
// blurred vertically from that buffer.
// Constants: the edge mode; the radius in x and y; then PK_MOST + 1 weights for each direction, from the center
// outward.

#define PK_QUADS (PK_RUN / 4)
/// How many quads (vectors of four pixels) are summed at once: as many as fit in sixteen registers. It must divide
/// PK_QUADS.
#define PK_GROUP 6

PK_INLINE void pk_read_line(Picture in, int left, int count, int y, int edge, float4 *line)
{
    const int row = pk_edge(y, in.height, edge), whole = (count + 3) & ~3;
    if (row >= 0 && left >= in.pk_left && left + whole <= in.pk_left + in.pk_columns) {
        const long index = pk_index(in, left, row);
        // The hardware prefetcher does not predict a walk down a narrow column.
        const int bytes = PK_BYTES(PK_IN);
        for (int i = 0; i < count * bytes + 64; i += 64)
            __builtin_prefetch((const void *)(size_t)(in.pk_data + (index + 2 * in.pk_stride) * bytes + i));
        for (int i = 0; i < whole; i += 4)
            *(float16 *)(line + i) = pk_taken_quad(pk_raw_quad(in, index + i));
    } else {
        for (int i = 0; i < count; ++i)
            line[i] = pk_premultiplied(pk_raw(in, left + i, y, edge));
    }
}

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), radius_x = as_int(constants[1]), radius_y = as_int(constants[2]);
    global const float *across = constants + 3, *down = across + PK_MOST + 1;
    const int left = region.x + get_global_id(0) * PK_RUN, count = min(PK_RUN, region.z - left);
    const int top = region.y + get_global_id(1) * PK_ROWS, bottom = min(top + PK_ROWS, region.w);

    float16 line[PK_QUADS + PK_MOST / 2 + 2], ring[2 * PK_MOST + 1][PK_QUADS], result[PK_QUADS];
    // The ring's rows, listed twice so that a window of them never wraps.
    float16 *rows[2 * (2 * PK_MOST + 1)];
    const int depth = 2 * radius_y + 1;
    for (int i = 0; i < depth; ++i)
        rows[i] = rows[i + depth] = ring[i];
    for (int i = 0; i < PK_QUADS + PK_MOST / 2 + 2; ++i)
        line[i] = 0;

    for (int y = top - 2 * radius_y, newest = 0; y < bottom; ++y, newest = newest + 1 == depth ? 0 : newest + 1) {
        pk_read_line(stage.in0, left - radius_x, count + 2 * radius_x, y + radius_y, edge, (float4 *)line);
        for (int quad = 0; quad < PK_QUADS; quad += PK_GROUP) {
            const float4 *center = (const float4 *)line + radius_x + 4 * quad;
            float16 sums[PK_GROUP];
#pragma unroll
            for (int j = 0; j < PK_GROUP; ++j)
                sums[j] = across[0] * ((const PkFloats *)center)[j];
#pragma unroll 1
            for (int i = 1; i <= radius_x; ++i) {
                const PkFloats *before = (const PkFloats *)(center - i), *after = (const PkFloats *)(center + i);
#pragma unroll
                for (int j = 0; j < PK_GROUP; ++j)
                    sums[j] += across[i] * (before[j] + after[j]);
            }
#pragma unroll
            for (int j = 0; j < PK_GROUP; ++j)
                rows[newest][quad + j] = sums[j];
        }
        if (y < top)
            continue;

        const int bytes = PK_BYTES(PK_OUT);
        for (int i = 0; i < count * bytes + 64; i += 64)
            __builtin_prefetch((const void *)(size_t)(stage.out.pk_data + pk_index(stage.out, left, y + 2) * bytes + i), 1);
        float16 *const *center = rows + newest + 1 + radius_y;
        for (int quad = 0; quad < PK_QUADS; quad += PK_GROUP) {
            float16 sums[PK_GROUP];
#pragma unroll
            for (int j = 0; j < PK_GROUP; ++j)
                sums[j] = down[0] * center[0][quad + j];
#pragma unroll 1
            for (int i = 1; i <= radius_y; ++i) {
                const float16 *above = center[-i] + quad, *below = center[i] + quad;
#pragma unroll
                for (int j = 0; j < PK_GROUP; ++j)
                    sums[j] += down[i] * (above[j] + below[j]);
            }
#pragma unroll
            for (int j = 0; j < PK_GROUP; ++j)
                result[quad + j] = sums[j];
        }

        pk_finish_run(stage, (const float *)result, left, y, count);
    }
}
