// Runs a function in vector form on a CPU. A work-item handles a row. pk_make() gives sixteen pixels, and runs of those
// then go through the epilogue.

#define PK_RUN 256

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int y = region.y + get_global_id(1);
    float16 memory[4 * PK_RUN / 16];
    float *run = (float *)memory;
    PK_HOLD(run);
    for (int x = region.x; x < region.z; x += PK_RUN) {
        const int count = min(PK_RUN, region.z - x);
#pragma clang loop unroll(disable)
        for (int i = 0; i < count; i += 16) {
            const PkPixels p = pk_make(stage, x + i, y);
            float16 *red = (float16 *)(run + i);
            red[0] = p.r, red[PK_RUN / 16] = p.g, red[2 * PK_RUN / 16] = p.b, red[3 * PK_RUN / 16] = p.a;
        }
#pragma clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)
        for (int i = 0; i < count; ++i) {
            const Pixel p = rgba(run[i], run[PK_RUN + i], run[2 * PK_RUN + i], run[3 * PK_RUN + i]);
            pk_store(stage.out, x + i, y, pk_finish(stage, p, x + i, y));
        }
    }
}
