// Point, generate and area functions: each pixel on its own.

#if PK_CPU && PK_LOOKS_UP

// From 8 bits to 8 bits through pk_look_up_levels alone. Plain loads from tables of finished bits beat any gather.
PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    global const float *levels = (global const float *)stage.k0.picture.pk_data;
    uint red[256], green[256], blue[256];
    PK_ACROSS_PIXELS
    for (int i = 0; i < 256; ++i) {
        red[i] = pk_level(levels[4 * i], 255) << 16;
        green[i] = pk_level(levels[4 * i + 1], 255) << 8;
        blue[i] = pk_level(levels[4 * i + 2], 255);
    }
    const int y = region.y + get_global_id(1);
    global const uint *in = (global const uint *)stage.in0.pk_data + pk_index(stage.in0, 0, y);
    global uint *out = (global uint *)stage.out.pk_data + pk_index(stage.out, 0, y);
#pragma clang loop vectorize(disable) unroll_count(4)
    for (long x = region.x; x < region.z; ++x) {
        const uint bits = in[x];
        out[x] = (bits & 0xff000000) | red[bits >> 16 & 255] | green[bits >> 8 & 255] | blue[bits & 255];
    }
}

#elif PK_CPU

// A work-item takes a row, and the compiler turns the loop into vectors.
PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    const int y = region.y + get_global_id(1);
    PK_ACROSS_PIXELS
    for (int x = region.x; x < region.z; ++x)
        pk_store(stage.out, x, y, pk_finish(stage, rgba(0, 0, 0, 0), x, y));
}

#elif PK_LOOKS_UP

// As below, with the table as finished bits in local memory.
PK_KERNEL pk_main(PK_ARGUMENTS)
{
    const PkStage stage = PK_STAGE;
    const int gap = get_local_size(0), y = min(region.y + (int)get_global_id(1), region.w - 1);
    const int x = region.x + get_group_id(0) * gap * PK_SPAN + get_local_id(0);
    global const uint *in = (global const uint *)stage.in0.pk_data + pk_index(stage.in0, 0, y);
    global uint *out = (global uint *)stage.out.pk_data + pk_index(stage.out, 0, y);
    uint pixels[PK_SPAN];
#pragma unroll
    for (int i = 0; i < PK_SPAN; ++i)
        pixels[i] = in[min(x + i * gap, region.z - 1)];

    local uchar red[256], green[256], blue[256];
    for (int i = get_local_id(1) * gap + get_local_id(0); i < 256; i += gap * get_local_size(1)) {
        const float4 levels = ((global const float4 *)stage.k0.picture.pk_data)[i];
        red[i] = pk_level(levels.x, 255), green[i] = pk_level(levels.y, 255), blue[i] = pk_level(levels.z, 255);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < PK_SPAN; ++i) {
        const uint bits = pixels[i];
        if (x + i * gap < region.z && region.y + get_global_id(1) < region.w)
            out[x + i * gap] = (bits & 0xff000000) | red[bits >> 16 & 255] << 16 | green[bits >> 8 & 255] << 8 | blue[bits & 255];
    }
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
