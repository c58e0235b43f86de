// One direction of a separable filter: down if PK_DOWN, else across. Resampling is one of each, and so is a Gaussian on
// a GPU.
// Constants: the edge; the number of taps; the size of a table entry, or 0 if one entry serves every place; then the
// entries, each its first tap's position and the weights.

typedef struct {
    int first, count;
    global const float *weights;
} PkTaps;

PK_INLINE PkTaps pk_taps(global const float *constants, int place)
{
    const int size = as_int(constants[2]);
    global const float *found = constants + 3 + (long)place * size;
    const PkTaps taps = {as_int(found[0]) + (size == 0 ? place : 0), as_int(constants[1]), found + 1};
    return taps;
}

PK_INLINE float4 pk_weigh(Picture in, PkTaps taps, int x, int y, int edge)
{
    const int start = PK_DOWN ? in.pk_top : in.pk_left, extent = PK_DOWN ? in.pk_rows : in.pk_columns;
    float4 sum = 0;
    if (taps.first >= start && taps.first + taps.count <= start + extent) {
        const long index = PK_DOWN ? pk_index(in, x, taps.first) : pk_index(in, taps.first, y);
        const long gap = PK_DOWN ? in.pk_stride : 1;
        // The count is even. Two sums halve the chain of dependent additions.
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

#if PK_CPU && PK_DOWN

// A work-item takes a row, sixteen pixels at a time.
PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    const Picture in = stage.in0;
    const int edge = as_int(constants[0]), y = region.y + get_global_id(1);
    const PkTaps taps = pk_taps(constants, y);
    global float4 *row = (global float4 *)stage.out.pk_data + pk_index(stage.out, 0, y);
    int x = region.x;
    for (; x + 16 <= region.z; x += 16) {
        float16 sums[4] = {0, 0, 0, 0};
        for (int i = 0; i < taps.count; ++i) {
            const int source = pk_edge(taps.first + i, in.height, edge);
            if (source < 0 || taps.weights[i] == 0)
                continue;
#pragma unroll
            for (int j = 0; j < 4; ++j)
                sums[j] += taps.weights[i] * pk_raw_quad(in, pk_index(in, x + 4 * j, source));
        }
#pragma unroll
        for (int j = 0; j < 4; ++j) {
            const float16 s = sums[j];
            *(global PkFloats *)(row + x + 4 * j) =
                PK_IN == PK_BITS8 ? s.s21036547a98bedcf * (1.f / 255) : PK_IN == PK_BITS16 ? s * (1.f / 65535) : s;
        }
    }
    for (; x < region.z; ++x)
        row[x] = pk_cook(in, pk_weigh(in, taps, x, y, edge));
}

#elif PK_CPU

#define PK_RUN 256

PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), y = region.y + get_global_id(1);
    float4 raw[PK_RUN];
    for (int x = region.x; x < region.z; x += PK_RUN) {
        const int count = min(PK_RUN, region.z - x);
        for (int i = 0; i < count; ++i)
            raw[i] = pk_weigh(stage.in0, pk_taps(constants, x + i), x + i, y, edge);
        pk_finish_run(stage, (const float *)raw, x, y, count);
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
