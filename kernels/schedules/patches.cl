// Runs a point function that changes only a few rectangles of its first input, on a CPU. The constants are their number,
// and then the left, top, right and bottom of each. A work-item handles a row.

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int y = region.y + get_global_id(1);
    PK_ACROSS_PIXELS
    for (int x = region.x; x < region.z; ++x)
        pk_store(stage.out, x, y, pk_load(stage.in0, x, y));
    // The rectangles are sorted by their left sides, so that no pixel is computed twice.
    int x = region.x;
    for (global const float *rect = constants + 1; rect < constants + 1 + 4 * (int)constants[0]; rect += 4) {
        if (y < rect[1] || y >= rect[3])
            continue;
        const int end = min((int)rect[2], region.z);
        for (x = max(x, (int)rect[0]); x < end; ++x)
            pk_store(stage.out, x, y, pk_finish(stage, rgba(0, 0, 0, 0), x, y));
    }
}
