// The exact median of 8-bit channels on a GPU (Huang, Yang and Tang, "A fast two-dimensional median filtering
// algorithm"). A work-item takes one channel down a column. It keeps the square's histogram in local memory, exchanges
// one row of it at each step, and walks from the last median to the new one. The input is padded.
// Constants: the radius.

/// A word holds the counts of two levels. The PK_RUN work-items of a group have their words side by side, so that they
/// never use the same bank of memory.
#define PK_WORD(level) words[((level) >> 1) * PK_RUN]
#define PK_SHIFT(level) (((level) & 1) << 4)

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int radius = as_int(constants[0]), side = 2 * radius + 1, middle = side * side / 2;
    const int channel = get_global_id(0), top = region.y + get_global_id(1) * PK_ROWS, rows = min(PK_ROWS, region.w - top);
    local uint memory[128 * PK_RUN];
    if (channel >= 4 * (region.z - region.x) || rows <= 0)
        return;
    local uint *words = memory + get_local_id(0);
    for (int level = 0; level < 256; level += 2)
        PK_WORD(level) = 0;

    const long stride = 4L * stage.in0.pk_stride;
    global const uchar *in = stage.in0.pk_data + 4 * pk_index(stage.in0, region.x - radius, top - radius) + channel;
    global uchar *out = stage.out.pk_data + 4 * pk_index(stage.out, region.x, top) + channel;
    // `below` values of the square are less than `median`.
    int median = 0, below = 0;
    for (int y = 1 - side; y < rows; ++y, in += stride) {
        // No other work-item has these words. The atomic forms only save waiting for each word's old value.
        for (int x = 0; x < 4 * side; x += 4) {
            const int come = in[x];
            atomic_add(&PK_WORD(come), 1u << PK_SHIFT(come));
            below += come < median;
        }
        if (y < 0)
            continue;
        while (below > middle)
            --median, below -= PK_WORD(median) >> PK_SHIFT(median) & 0xffff;
        for (int next; (next = below + (PK_WORD(median) >> PK_SHIFT(median) & 0xffff)) <= middle; ++median)
            below = next;
        out[4L * y * stage.out.pk_stride] = median;
        for (int x = 0; x < 4 * side; x += 4) {
            const int gone = in[x - (side - 1) * stride];
            atomic_sub(&PK_WORD(gone), 1u << PK_SHIFT(gone));
            below -= gone < median;
        }
    }
}
