// Copies a region that may extend beyond the picture, so that its reader needs no bounds checks.
// Constants: the edge mode.

PK_INLINE void pk_pad(PkStage stage, int x, int y, int edge)
{
    pk_store(stage.out, x, y, pk_from_raw4(stage.in0, pk_raw(stage.in0, x, y, edge)));
}

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), y = region.y + get_global_id(1);
#if PK_CPU
    const int row = pk_edge(y, stage.in0.height, edge);
    const int from = clamp(0, region.x, region.z), to = row < 0 ? from : clamp(stage.in0.width, from, region.z);
    for (int x = region.x; x < from; ++x)
        pk_pad(stage, x, y, edge);
    PK_ACROSS_PIXELS
    for (int x = from; x < to; ++x) {
#if PK_IN == PK_OUT && PK_IN == PK_BITS8
        ((global uint *)stage.out.pk_data)[pk_index(stage.out, x, y)] =
            ((global const uint *)stage.in0.pk_data)[pk_index(stage.in0, x, row)];
#else
        pk_store(stage.out, x, y, pk_load(stage.in0, x, row));
#endif
    }
    for (int x = to; x < region.z; ++x)
        pk_pad(stage, x, y, edge);
#else
    const int x = region.x + get_global_id(0);
    if (x < region.z && y < region.w)
        pk_pad(stage, x, y, edge);
#endif
}
