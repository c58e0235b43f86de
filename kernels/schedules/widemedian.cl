// The exact median of 8-bit channels on a CPU, at the same cost for any radius (Perreault and Hébert, "Median Filtering
// in Constant Time"). Each column keeps a histogram of its part of the square, and the square's histogram is a running
// sum of those. A histogram has sixteen coarse bins, each with sixteen fine bins. The fine bins are summed only when
// the median falls in their coarse bin. All counts are cumulative, so finding a bin takes one vector comparison. The
// input is padded.
// Constants: the radius.

/// PK_MOST is the greatest radius.
#define PK_COLUMNS (PK_RUN + 2 * PK_MOST)

typedef struct { uchar16 coarse[PK_COLUMNS], fine[16][PK_COLUMNS]; } PkColumns;

/// The sixteen entries from index 16 - b on are the cumulative histogram of a single value in bin b.
constant uchar pk_steps[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

PK_INLINE void pk_count_row(PkColumns *columns, global const uchar *row, int count, bool adds)
{
    for (long i = 0; i < count; ++i) {
        const long level = row[4 * i];
        const uchar16 coarse = *(constant PkBytes *)(pk_steps + 16 - (level >> 4));
        const uchar16 fine = *(constant PkBytes *)(pk_steps + 16 - (level & 15));
        columns->coarse[i] += adds ? coarse : -coarse;
        columns->fine[level >> 4][i] += adds ? fine : -fine;
    }
}

PK_INLINE short16 pk_widened(uchar16 counts) { return PK_CONVERT(counts, short16); }

/// The first bin whose cumulative count exceeds `rank`.
PK_INLINE int pk_bin(short16 counts, short rank)
{
    const ulong2 below = as_ulong2(PK_CONVERT(counts <= rank, char16));
    return (__builtin_popcountl(below.x) + __builtin_popcountl(below.y)) >> 3;
}

PK_INLINE void pk_median_row(const PkColumns *columns, int side, int count, global uchar *out)
{
    const short rank = side * side / 2;
    short16 coarse = 0, fine[16];
    int summed_at[16];
    short before[32] = {0};
    for (int bin = 0; bin < 16; ++bin)
        summed_at[bin] = -side;
    for (int i = 0; i < side - 1; ++i)
        coarse += pk_widened(columns->coarse[i]);
    for (long x = 0; x < count; ++x) {
        coarse += pk_widened(columns->coarse[x + side - 1]);
        const int bin = pk_bin(coarse, rank);
        *(PkWords *)(before + 1) = as_ushort16(coarse);
        coarse -= pk_widened(columns->coarse[x]);

        const uchar16 *counts = columns->fine[bin];
        short16 sum = fine[bin];
        if (2 * (x - summed_at[bin]) > side) {
            sum = 0;
#pragma clang loop unroll(disable)
            for (long i = x; i < x + side; ++i)
                sum += pk_widened(counts[i]);
        } else {
#pragma clang loop unroll(disable)
            for (long i = summed_at[bin]; i < x; ++i)
                sum += pk_widened(counts[i + side]) - pk_widened(counts[i]);
        }
        fine[bin] = sum, summed_at[bin] = x;
        out[4 * x] = 16 * bin + pk_bin(sum, rank - before[bin]);
    }
}

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int radius = as_int(constants[0]), side = 2 * radius + 1;
    const int left = region.x + get_global_id(0) * PK_RUN, count = min(PK_RUN, region.z - left);
    const int top = region.y + get_global_id(1) * PK_ROWS, bottom = min(top + PK_ROWS, region.w);
    const long stride = 4L * stage.in0.pk_stride;
    PkColumns memory, *columns = &memory;
    PK_HOLD(columns);
    for (int channel = 0; channel < 4; ++channel) {
        for (int i = 0; i < 17 * PK_COLUMNS; ++i)
            ((uchar16 *)columns)[i] = 0;
        global const uchar *row = stage.in0.pk_data + 4 * pk_index(stage.in0, left - radius, top - radius) + channel;
        for (int y = top - 2 * radius; y < bottom; ++y, row += stride) {
            pk_count_row(columns, row, count + 2 * radius, true);
            if (y < top)
                continue;
            pk_median_row(columns, side, count, stage.out.pk_data + 4 * pk_index(stage.out, left, y) + channel);
            pk_count_row(columns, row - 2 * radius * stride, count + 2 * radius, false);
        }
    }
}
