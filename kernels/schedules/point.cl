// Point, generate and area functions: each pixel on its own.

#if PK_CPU

// A work-item takes a row, and the compiler turns the loop into vectors.
PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    const int y = region.y + get_global_id(1);
    PK_ACROSS_PIXELS
    for (int x = region.x; x < region.z; ++x)
        pk_store(stage.out, x, y, pk_finish(stage, rgba(0, 0, 0, 0), x, y));
}

#else

// A work-item takes PK_SPAN pixels, a work-group's width apart. All are loaded before any is stored, which keeps enough
// reads in flight to fill the memory bus.
PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    const int gap = get_local_size(0), y = region.y + get_global_id(1);
    const int x = region.x + get_group_id(0) * gap * PK_SPAN + get_local_id(0);
    if (y >= region.w)
        return;
    Pixel pixels[PK_SPAN];
#pragma unroll
    for (int i = 0; i < PK_SPAN; ++i)
        pixels[i] = pk_finish(stage, rgba(0, 0, 0, 0), min(x + i * gap, region.z - 1), y);
#pragma unroll
    for (int i = 0; i < PK_SPAN; ++i)
        if (x + i * gap < region.z)
            pk_store(stage.out, x + i * gap, y, pixels[i]);
}

#endif
