// One direction of a separable filter: down if PK_DOWN, else across. Resampling and wide Gaussians are made of these.
// Constants: the edge; the number of taps, which is even; then for each place, its first tap's position and the weights.

typedef struct {
    int first, count;
    global const float *weights;
} PkTaps;

PK_INLINE PkTaps pk_taps(global const float *constants, int place)
{
    const int count = as_int(constants[1]);
    global const float *found = constants + 2 + (long)place * (count + 1);
    const PkTaps taps = {as_int(found[0]), count, found + 1};
    return taps;
}

PK_INLINE float4 pk_weigh(Picture in, PkTaps taps, int x, int y, int edge)
{
    const int start = PK_DOWN ? in.pk_top : in.pk_left, extent = PK_DOWN ? in.pk_rows : in.pk_columns;
    float4 sum = 0;
    if (taps.first >= start && taps.first + taps.count <= start + extent) {
        const long index = PK_DOWN ? pk_index(in, x, taps.first) : pk_index(in, taps.first, y);
        const long gap = PK_DOWN ? in.pk_stride : 1;
        // Two sums halve the chain of dependent additions.
        float4 odd = 0;
#pragma unroll 1
        for (int i = 0; i < taps.count; i += 2) {
            sum += taps.weights[i] * pk_raw_at(in, index + i * gap);
            odd += taps.weights[i + 1] * pk_raw_at(in, index + (i + 1) * gap);
        }
        return sum + odd;
    }
    for (int i = 0; i < taps.count; ++i)
        sum += taps.weights[i] * pk_raw(in, PK_DOWN ? x : taps.first + i, PK_DOWN ? taps.first + i : y, edge);
    return sum;
}

#if PK_CPU

#define PK_RUN 512
/// Rows added in one go: few enough for the hardware to see each as a stream, and all that an enlargement needs.
#define PK_STREAMS 6

/// Returns how many pixels of the run it has made: those that fill whole quads.
PK_INLINE int pk_weigh_rows(Picture in, PkTaps taps, int x, int count, int edge, float16 *sums)
{
    for (int first = 0; first < taps.count; first += PK_STREAMS) {
        float weights[PK_STREAMS];
        long starts[PK_STREAMS];
#pragma unroll
        for (int i = 0; i < PK_STREAMS; ++i) {
            const int tap = min(first + i, taps.count - 1), row = pk_edge(taps.first + tap, in.height, edge);
            weights[i] = row < 0 || tap < first + i ? 0 : taps.weights[tap];
            starts[i] = pk_index(in, x, clamp(row, in.pk_top, in.pk_top + in.pk_rows - 1));
        }
        for (int quad = 0; quad < count / 4; ++quad) {
            float16 sum = first == 0 ? 0 : sums[quad];
#pragma unroll
            for (int i = 0; i < PK_STREAMS; ++i)
                sum += weights[i] * pk_raw_quad(in, starts[i] + 4 * quad);
            sums[quad] = sum;
        }
    }
    return count & ~3;
}

// A work-item takes a row.
PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), y = region.y + get_global_id(1);
    float16 sums[PK_RUN / 4];
    for (int x = region.x; x < region.z; x += PK_RUN) {
        const int count = min(PK_RUN, region.z - x);
        for (int i = PK_DOWN ? pk_weigh_rows(stage.in0, pk_taps(constants, y), x, count, edge, sums) : 0; i < count; ++i)
            ((float4 *)sums)[i] = pk_weigh(stage.in0, pk_taps(constants, PK_DOWN ? y : x + i), x + i, y, edge);
        pk_finish_run(stage, (const float *)sums, x, y, count);
    }
}

#else

PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    const int x = region.x + get_global_id(0), y = region.y + get_global_id(1);
    if (x < region.z && y < region.w)
        pk_finish_one(stage, pk_weigh(stage.in0, pk_taps(constants, PK_DOWN ? y : x), x, y, as_int(constants[0])), x, y);
}

#endif
