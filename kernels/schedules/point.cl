// Runs point, generate and area functions, which compute each pixel independently. PK_LOOKS_UP means that the stage's
// first function is pk_look_up_levels.

#define PK_ONLY_LOOKS_UP (PK_LOOKS_UP && PK_FUSED == 0 && PK_OUT == PK_BITS8)
/// On a CPU, a work-item that first copies the lookup table handles several rows, to amortize the copy.
#define PK_EACH_ROW(y) for (int y = region.y + PK_ROWS * get_global_id(1), end = min(y + PK_ROWS, region.w); y < end; ++y)

#if PK_CPU && PK_ONLY_LOOKS_UP

// 8-bit input and output, with pk_look_up_levels as the only function. Scalar loads from tables of ready-packed output
// bits are faster than vector gathers.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    global const float *restrict levels = (global const float *)stage.k0.picture.pk_data;
    uint memory[3 * 256], *red = memory;
    PK_HOLD(red);
    uint *green = red + 256, *blue = green + 256;
    PK_ACROSS_PIXELS
    for (int i = 0; i < 256; ++i) {
        red[i] = pk_level(levels[4 * i], 255) << 16;
        green[i] = pk_level(levels[4 * i + 1], 255) << 8;
        blue[i] = pk_level(levels[4 * i + 2], 255);
    }
    PK_EACH_ROW(y) {
        global const uchar *in = stage.in0.pk_data + 4 * pk_index(stage.in0, 0, y);
        global uint *out = (global uint *)stage.out.pk_data + pk_index(stage.out, 0, y);
#pragma clang loop vectorize(disable) unroll_count(4)
        for (long x = region.x; x < region.z; ++x)
            out[x] = (((global const uint *)in)[x] & 0xff000000) | red[in[4 * x + 2]] | green[in[4 * x + 1]] | blue[in[4 * x]];
    }
}

#elif PK_CPU && PK_LOOKS_UP

#define PK_RUN 512

// The same when other functions follow. A scalar loop replaces pk_look_up_levels, and passes its pixels to the others.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    global const float *restrict levels = (global const float *)stage.k0.picture.pk_data;
    float memory[3 * 256 + 3 * PK_RUN], *tables = memory;
    PK_HOLD(tables);
    float *run = tables + 3 * 256;
    for (int i = 0; i < 256; ++i)
        tables[i] = levels[4 * i], tables[256 + i] = levels[4 * i + 1], tables[512 + i] = levels[4 * i + 2];
    PK_EACH_ROW(y) for (int x = region.x; x < region.z; x += PK_RUN) {
        const int count = min(PK_RUN, region.z - x);
        global const uint *in = (global const uint *)stage.in0.pk_data + pk_index(stage.in0, x, y);
#pragma clang loop vectorize(disable) unroll_count(4)
        for (long i = 0; i < count; ++i) {
            global const uchar *bytes = (global const uchar *)(in + i);
            run[i] = tables[bytes[2]], (run + PK_RUN)[i] = (tables + 256)[bytes[1]], (run + 2 * PK_RUN)[i] = (tables + 512)[bytes[0]];
        }
#pragma clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)
        for (int i = 0; i < count; ++i) {
            const Pixel p = rgba(run[i], run[PK_RUN + i], run[2 * PK_RUN + i], pk_unpack(in[i]).a);
            pk_store(stage.out, x + i, y, pk_finish(stage, p, x + i, y));
        }
    }
}

#elif PK_CPU

// A work-item handles a row, and the compiler vectorizes the loop.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int y = region.y + get_global_id(1);
    PK_ACROSS_PIXELS
    for (int x = region.x; x < region.z; ++x)
        pk_store(stage.out, x, y, pk_finish(stage, rgba(0, 0, 0, 0), x, y));
}

#elif PK_ONLY_LOOKS_UP

// Like the general GPU kernel below, with the lookup table as 8-bit levels in local memory.
PK_MAIN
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
PK_MAIN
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
