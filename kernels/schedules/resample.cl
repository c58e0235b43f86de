// One direction of a separable filter on a CPU: vertical if PK_DOWN, else horizontal. Resampling and wide Gaussians use
// it.
// Constants: the edge mode; the number of taps, which is even; then for each output position, the position of its first
// tap and its weights.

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

/// Computes the weighted sums of PK_LANES neighboring pixels that share their taps. `sides` holds each lane's column if
/// PK_DOWN, else its row.
PK_INLINE void pk_weigh(Picture in, PkTaps taps, const int *sides, int edge, float4 *sums)
{
    const int start = PK_DOWN ? in.pk_top : in.pk_left, extent = PK_DOWN ? in.pk_rows : in.pk_columns;
    const long gap = PK_DOWN ? in.pk_stride : 1;
    long origins[PK_LANES];
#pragma unroll
    for (int lane = 0; lane < PK_LANES; ++lane) {
        origins[lane] = PK_DOWN ? pk_index(in, sides[lane], 0) : pk_index(in, 0, sides[lane]);
        sums[lane] = 0;
    }
    if (taps.first >= start && taps.first + taps.count <= start + extent) {
#pragma unroll 1
        for (int i = 0; i < taps.count; i += 2) {
            const long offset = (taps.first + i) * gap;
#pragma unroll
            for (int lane = 0; lane < PK_LANES; ++lane) {
                sums[lane] += taps.weights[i] * pk_premultiplied(pk_raw_at(in, origins[lane] + offset));
                sums[lane] += taps.weights[i + 1] * pk_premultiplied(pk_raw_at(in, origins[lane] + offset + gap));
            }
        }
        return;
    }
#pragma unroll 1
    for (int i = 0; i < taps.count; ++i) {
        const int along = pk_edge(taps.first + i, PK_DOWN ? in.height : in.width, edge);
        const long offset = clamp(along, start, start + extent - 1) * gap;
#pragma unroll
        for (int lane = 0; lane < PK_LANES; ++lane)
            sums[lane] += (along < 0 ? 0 : taps.weights[i]) * pk_premultiplied(pk_raw_at(in, origins[lane] + offset));
    }
}

#define PK_RUN 512
/// How many rows are summed at once: few enough for the prefetcher to follow each, and enough for all taps of an
/// enlargement.
#define PK_STREAMS 6

/// Returns how many pixels it has computed: `count` rounded down to a multiple of four.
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
                sum += weights[i] * pk_taken_quad(pk_raw_quad(in, starts[i] + 4 * quad));
            sums[quad] = sum;
        }
    }
    return count & ~3;
}

// A work-item handles one row if PK_DOWN, else PK_LANES rows.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int rows = PK_DOWN ? 1 : PK_LANES, edge = as_int(constants[0]), y = region.y + get_global_id(1) * rows;
    float16 runs[PK_DOWN ? 1 : PK_LANES][PK_RUN / 4 + 1];
    for (int x = region.x; x < region.z; x += PK_RUN) {
        const int count = min(PK_RUN, region.z - x);
        int i = PK_DOWN ? pk_weigh_rows(stage.in0, pk_taps(constants, y), x, count, edge, runs[0]) : 0;
        for (; i < count; i += PK_DOWN ? PK_LANES : 1) {
            int sides[PK_LANES];
            float4 sums[PK_LANES];
#pragma unroll
            for (int lane = 0; lane < PK_LANES; ++lane)
                sides[lane] = PK_DOWN ? min(x + i + lane, region.z - 1) : min(y + lane, region.w - 1);
            pk_weigh(stage.in0, pk_taps(constants, PK_DOWN ? y : x + i), sides, edge, sums);
#pragma unroll
            for (int lane = 0; lane < PK_LANES; ++lane)
                ((float4 *)runs[PK_DOWN ? 0 : lane])[PK_DOWN ? i + lane : i] = sums[lane];
        }
#pragma unroll 1
        for (int row = 0; row < rows && y + row < region.w; ++row)
            pk_finish_run(stage, (const float *)runs[row], x, y + row, count);
    }
}
