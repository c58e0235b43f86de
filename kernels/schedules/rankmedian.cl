// The exact median of 16-bit or float channels on a CPU. A histogram of so many levels would be too large, so a block's
// values are first sorted, and each is replaced by its rank. Ranks are unique, so the square's histogram is one flag for
// each. The square then snakes through the block, and the median moves only a little at each step. The input is padded.
// Constants: the radius.

/// PK_MOST is the greatest radius. There must be fewer than 65,536 ranks.
#define PK_RANKS ((PK_RUN + 2 * PK_MOST) * (PK_ROWS + 2 * PK_MOST))
#define PK_ONES 0x0101010101010101UL

typedef struct {
    ushort ranks[PK_RANKS + 16], order[2][PK_RANKS];
    uint keys[PK_RANKS];
    ulong flags[PK_RANKS / 8 + 16]; // A byte for each rank.
} PkBlock;

/// A key that sorts as the value does.
PK_INLINE uint pk_key(PkChannel value)
{
#if PK_IN == PK_FLOAT
    return as_uint(value) ^ (as_int(value) >> 31 | 0x80000000u);
#else
    return value;
#endif
}

PK_INLINE PkChannel pk_value_of(uint key)
{
#if PK_IN == PK_FLOAT
    return as_float(key >> 31 ? key ^ 0x80000000u : ~key);
#else
    return key;
#endif
}

/// A radix sort. It has an even number of rounds, so order[0] ends up with the index of each rank.
PK_INLINE void pk_rank(PkBlock *block, int count)
{
    for (int i = 0; i < count; ++i)
        block->order[0][i] = i;
#pragma clang loop unroll(disable)
    for (int digit = 0; digit < sizeof(PkChannel); ++digit) {
        int starts[256] = {0};
        const uchar *digits = (const uchar *)block->keys + digit;
        const ushort *from = block->order[digit & 1];
        ushort *to = block->order[1 - (digit & 1)];
        for (long i = 0; i < count; ++i)
            ++starts[digits[4 * i]];
        for (int bin = 0, sum = 0; bin < 256; ++bin)
            sum += starts[bin], starts[bin] = sum - starts[bin];
        for (long i = 0; i < count; ++i)
            to[starts[digits[4 * from[i]]]++] = from[i];
    }
    for (long i = 0; i < count; ++i)
        block->ranks[block->order[0][i]] = i;
}

/// Takes one line of the square out and puts another in. Gives the change in the number of ranks below `pivot`.
PK_INLINE int pk_exchange(uchar *flags, const ushort *out, const ushort *in, long step, int side, int pivot)
{
    int change = 0;
#pragma clang loop vectorize(disable) unroll_count(2)
    for (long i = 0; i < side * step; i += step) {
        const uint gone = out[i], come = in[i];
        flags[gone] = 0, flags[come] = 1;
        change += (come < pivot) - (gone < pivot);
    }
    return change;
}

/// How many of 64 flags are set.
PK_INLINE int pk_count(const ulong *f) { return (f[0] + f[1] + f[2] + f[3] + f[4] + f[5] + f[6] + f[7]) * PK_ONES >> 56; }

/// The place among 64 flags of the set one that has `skipped` set ones before it. The product with PK_ONES has the
/// running count in each byte, and the subtraction compares all eight at once.
PK_INLINE int pk_select(const ulong *flags, int skipped)
{
    ulong before = 0, place = 0;
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        const ulong counts = (flags[i] + before) * PK_ONES;
        place += ((skipped | 128) * PK_ONES - counts) >> 7 & PK_ONES;
        before = counts >> 56;
    }
    return place * PK_ONES >> 56;
}

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int radius = as_int(constants[0]), side = 2 * radius + 1, middle = side * side / 2;
    const int left = region.x + get_global_id(0) * PK_RUN, columns = min(PK_RUN, region.z - left);
    const int top = region.y + get_global_id(1) * PK_ROWS, rows = min(PK_ROWS, region.w - top);
    const int width = columns + 2 * radius, count = width * (rows + 2 * radius);
    PkBlock memory, *block = &memory;
    PK_HOLD(block);
#pragma clang loop unroll(disable)
    for (int channel = 0; channel < 4; ++channel) {
        uint some = 0, all = ~0u;
        for (int y = 0; y < rows + 2 * radius; ++y) {
            global const PkChannel *in = (global const PkChannel *)stage.in0.pk_data + 4 * pk_index(stage.in0, left - radius, top - radius + y);
            for (long x = 0; x < width; ++x) {
                const uint key = block->keys[y * width + x] = pk_key(in[4 * x + channel]);
                some |= key, all &= key;
            }
        }
        global PkChannel *out = (global PkChannel *)stage.out.pk_data + 4 * pk_index(stage.out, left, top) + channel;
        const long stride = 4L * stage.out.pk_stride;
        // This is the usual case for alpha.
        if (some == all) {
            for (int y = 0; y < rows; ++y)
                for (int x = 0; x < columns; ++x)
                    out[y * stride + 4 * x] = pk_value_of(all);
            continue;
        }

        pk_rank(block, count);
        uchar *flags = (uchar *)block->flags;
        for (int i = 0; i < count / 8 + 16; ++i)
            block->flags[i] = 0;
        for (int y = 0; y < side; ++y)
            for (int x = 0; x < side; ++x)
                flags[block->ranks[y * width + x]] = 1;
        // `below` ranks of the square are less than `pivot`, which is a multiple of 64.
        int pivot = 0, below = 0;
        for (int x = 0, y = 0, way = 1; x < columns;) {
            while (below > middle)
                pivot -= 64, below -= pk_count(block->flags + pivot / 8);
            for (int next; (next = below + pk_count(block->flags + pivot / 8)) <= middle; pivot += 64)
                below = next;
            const int median = pivot + pk_select(block->flags + pivot / 8, middle - below);
            out[y * stride + 4 * x] = pk_value_of(block->keys[block->order[0][median]]);

            const ushort *corner = block->ranks + y * width + x;
            if ((uint)(y + way) < rows) {
                below += pk_exchange(flags, corner + (way < 0) * (side - 1) * width, corner + (way < 0 ? -1 : side) * width, 1, side, pivot);
                y += way;
            } else if (way = -way, ++x < columns) {
                below += pk_exchange(flags, corner, corner + side, width, side, pivot);
            }
        }
    }
}
