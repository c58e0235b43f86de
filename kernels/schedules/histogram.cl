// For each cell of a grid, the output has a row of 256 pixels. Pixel i holds the fraction of the cell's pixels whose
// red, green, blue and (in alpha) gray is at level i. Fully transparent pixels do not count. There is one work-group
// per cell.
// Constants: the number of cells in x and y.

#if PK_CPU
#define PK_COUNT(counter) ++(counter)
#else
#define PK_COUNT(counter) atomic_inc(&(counter))
#endif

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const Picture in = stage.in0;
    const int across = as_int(constants[0]), down = as_int(constants[1]), cell = region.y + get_group_id(1);
    const int column = cell % across, row = cell / across, me = get_local_id(0), team = get_local_size(0);
    const int left = column * in.width / across, right = max((column + 1) * in.width / across, left + 1);
    const int top = row * in.height / down, bottom = max((row + 1) * in.height / down, top + 1);

    PK_LOCAL uint counts[4][256];
    for (int level = me; level < 256; level += team)
        counts[0][level] = counts[1][level] = counts[2][level] = counts[3][level] = 0;
    PK_BARRIER;
    for (int y = top; y < bottom; ++y) {
        for (int x = left + me; x < right; x += team) {
            const Pixel p = pk_load(in, x, y);
            if (p.a > 0) {
                PK_COUNT(counts[0][pk_level(p.r, 255)]);
                PK_COUNT(counts[1][pk_level(p.g, 255)]);
                PK_COUNT(counts[2][pk_level(p.b, 255)]);
                PK_COUNT(counts[3][pk_level(gray(p), 255)]);
            }
        }
    }
    PK_BARRIER;
    uint total = 0;
    for (int level = 0; level < 256; ++level)
        total += counts[0][level];
    for (int level = region.x + me; level < region.z; level += team) {
        const Pixel count = rgba(counts[0][level], counts[1][level], counts[2][level], counts[3][level]);
        pk_store(stage.out, level, cell, scale_pixel(count, 1.f / max(total, 1u)));
    }
}
