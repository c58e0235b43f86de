// One direction of a separable filter on a GPU: vertical if PK_DOWN, else horizontal. A work-item computes a group of
// four consecutive pixels (a "four"). Their taps overlap, so it reads each input pixel once for all four.
// Constants: the edge mode; the taps per group, a multiple of 4; the number of groups; an unused value; the position of
// each group's first tap, padded to whole float4s; then for each tap and each group, the four weights.

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const Picture in = stage.in0;
    const int edge = as_int(constants[0]), taps = as_int(constants[1]), fours = as_int(constants[2]);
    const int from = PK_DOWN ? region.y : region.x, to = PK_DOWN ? region.w : region.z;
    const int four = from / 4 + get_global_id(PK_DOWN), side = (PK_DOWN ? region.x : region.y) + get_global_id(!PK_DOWN);
    if (4 * four >= to || side >= (PK_DOWN ? region.z : region.w))
        return;

    const int first = as_int(constants[4 + four]), gap = PK_DOWN ? in.pk_stride : 1;
    const int start = PK_DOWN ? in.pk_top : in.pk_left, end = start + (PK_DOWN ? in.pk_rows : in.pk_columns);
    const long origin = PK_DOWN ? pk_index(in, side, 0) : pk_index(in, 0, side);
    global const float4 *weights = (global const float4 *)constants + 1 + (fours + 3) / 4 + four;
    float4 sums[4] = {0, 0, 0, 0};
#define PK_ADD(pixel, weight)                                                                                          \
    sums[0] += weight.x * pixel, sums[1] += weight.y * pixel, sums[2] += weight.z * pixel, sums[3] += weight.w * pixel
    if (first >= start && first + taps <= end) {
        long index = origin + (long)first * gap;
        for (int i = 0; i < taps; i += 4) {
#pragma unroll
            for (int j = 0; j < 4; ++j, index += gap, weights += fours) {
                const float4 pixel = pk_premultiplied(pk_raw_at(in, index)), weight = *weights;
                PK_ADD(pixel, weight);
            }
        }
    } else {
#pragma unroll 1
        for (int i = 0; i < taps; ++i, weights += fours) {
            const int along = pk_edge(first + i, PK_DOWN ? in.height : in.width, edge);
            const float4 pixel = pk_premultiplied(pk_raw_at(in, origin + (long)clamp(along, start, end - 1) * gap));
            const float4 weight = along < 0 ? (float4)(0) : *weights;
            PK_ADD(pixel, weight);
        }
    }
#pragma unroll
    for (int i = 0; i < 4; ++i) {
        const int place = 4 * four + i;
        if (place >= from && place < to)
            pk_finish_one(stage, sums[i], PK_DOWN ? side : place, PK_DOWN ? place : side);
    }
}
