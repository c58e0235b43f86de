// A box blur of 8-bit input on a CPU, with both directions in one pass over memory. Integer sums are exact, so it keeps
// running sums: first down each column, and then along each row.
// Constants: the edge mode; the radius in x and y; the rows per work-item. PK_MOST is the maximum radius.

#include "../engine/wide.cl"

PK_INLINE void pk_add_row(Picture in, int left, int count, int y, int edge, int sign, int16 *columns)
{
    global const PkStored *row = pk_row(in, y, edge);
    for (int i = 0; i < count; i += PK_WIDE) {
        const union { PkAlignedWide all; uchar16 quads[4]; } pixels = {pk_load_wide(in, row, left + i, edge)};
#pragma unroll
        for (int quad = 0; quad < 4; ++quad)
            *columns++ += sign * PK_CONVERT(pixels.quads[quad], int16);
    }
}

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), across = as_int(constants[1]), down = as_int(constants[2]), rows = as_int(constants[3]);
    const int left = region.x + get_global_id(0) * PK_RUN, count = min(PK_RUN, region.z - left), wide = count + 2 * across;
    const int top = region.y + get_global_id(1) * rows, bottom = min(top + rows, region.w);
    const float share = 1.f / ((2 * across + 1) * (2 * down + 1));

    int16 memory[(PK_RUN + 2 * PK_MOST) / 4];
    float4 means[PK_RUN];
    const int4 *columns = (const int4 *)memory;
    for (int i = 0; i < (wide + PK_WIDE - 1) / PK_WIDE * 4; ++i)
        memory[i] = 0;
    for (int y = top - 2 * down; y < bottom; ++y) {
        pk_add_row(stage.in0, left - across, wide, y + down, edge, 1, memory);
        if (y < top)
            continue;
        int4 sum = 0;
        for (int i = 0; i < 2 * across; ++i)
            sum += columns[i];
        for (int i = 0; i < count; ++i) {
            means[i] = PK_CONVERT(sum + columns[i + 2 * across], float4) * share;
            sum += columns[i + 2 * across] - columns[i];
        }
        pk_finish_run(stage, (const float *)means, left, y, count);
        pk_add_row(stage.in0, left - across, wide, y - down, edge, -1, memory);
    }
}
