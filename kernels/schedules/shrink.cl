// Both directions of a resampling that shrinks the picture, on a GPU. The picture between the two directions would be
// larger than the input, so it stays in local memory. A work-group filters PK_RUN columns of the input down to four rows,
// and then filters those rows across.
// Constants: those of resamplefours.cl for the vertical direction, with at most PK_MOST taps. Their fourth value says
// where the horizontal direction's start. Those are the number of taps; the output columns per work-group; the position
// of each column's first tap; then for each tap, the weight for each column.

/// How many columns a work-item filters side by side. The time goes into waiting for reads, and this overlaps them.
#define PK_COLUMNS 2

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const Picture in = stage.in0;
    const int item = get_local_id(0), items = get_local_size(0), four = region.y / 4 + get_group_id(1);
    const int down_taps = 4 * four < region.w ? as_int(constants[1]) : 0, fours = as_int(constants[2]);
    global const float *across = constants + as_int(constants[3]), *firsts = across + 2;
    const int across_taps = as_int(across[0]), width = as_int(across[1]), columns = stage.out.width;
    const int left = region.x + get_group_id(0) * width, right = min(left + width, region.z);
    const int start = as_int(firsts[left]), span = as_int(firsts[right - 1]) + across_taps - start;

    local float4 weights[PK_MOST], rows[4][PK_RUN];
    local int row_starts[PK_MOST];
    for (int tap = item; tap < down_taps; tap += items) {
        weights[tap] = ((global const float4 *)constants)[1 + (fours + 3) / 4 + tap * fours + four];
        row_starts[tap] = clamp(as_int(constants[4 + four]) + tap - in.pk_top, 0, in.pk_rows - 1) * in.pk_stride;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int x = item; x < span; x += PK_COLUMNS * items) {
        float4 sums[PK_COLUMNS][4];
        int places[PK_COLUMNS];
#pragma unroll
        for (int c = 0; c < PK_COLUMNS; ++c) {
            places[c] = clamp(start + x + c * items - in.pk_left, 0, in.pk_columns - 1);
            sums[c][0] = sums[c][1] = sums[c][2] = sums[c][3] = 0;
        }
#pragma unroll 1
        for (int first = 0; first < down_taps; first += 4) {
#pragma unroll
            for (int tap = first; tap < first + 4; ++tap) {
                const float4 weight = weights[tap];
#pragma unroll
                for (int c = 0; c < PK_COLUMNS; ++c) {
                    const float4 pixel = pk_premultiplied(pk_raw_at(in, (uint)(row_starts[tap] + places[c])));
                    sums[c][0] += weight.x * pixel, sums[c][1] += weight.y * pixel;
                    sums[c][2] += weight.z * pixel, sums[c][3] += weight.w * pixel;
                }
            }
        }
#pragma unroll
        for (int c = 0; c < PK_COLUMNS; ++c) {
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                if (x + c * items < span)
                    rows[i][x + c * items] = pk_with_known_alpha(sums[c][i]);
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int x = left + item; x < right; x += items) {
        const int first = as_int(firsts[x]) - start;
        global const float *weight = firsts + columns + x;
        float4 sums[4] = {0, 0, 0, 0};
#pragma unroll 6
        for (int tap = 0; tap < across_taps; ++tap, weight += columns) {
#pragma unroll
            for (int i = 0; i < 4; ++i)
                sums[i] += *weight * rows[i][first + tap];
        }
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const int y = 4 * four + i;
            if (y >= region.y && y < region.w)
                pk_finish_one(stage, pk_with_known_alpha(sums[i]), x, y);
        }
    }
}
