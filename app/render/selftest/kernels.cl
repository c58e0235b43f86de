kernel void mirror(global const uchar4 *in, global uchar4 *out)
{
    const int x = get_global_id(0), width = get_global_size(0), row = get_global_id(1) * width;
    out[row + x] = in[row + width - 1 - x];
}

/// Reverses each run of eight pixels.
kernel void reverse_groups(global const uchar4 *in, global uchar4 *out)
{
    local uchar4 run[8];
    const int index = get_group_id(1) * get_global_size(0) + get_global_id(0);
    run[get_local_id(0)] = in[index];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[index] = run[7 - get_local_id(0)];
}

#ifdef __IMAGE_SUPPORT__
/// Turns the picture upside down. It reads once with a sampler and once without.
kernel void flip(read_only image2d_t in, write_only image2d_t out, sampler_t sampler)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1)), from = (int2)(at.x, get_image_height(in) - 1 - at.y);
    write_imagef(out, at, (read_imagef(in, sampler, from) + read_imagef(in, from)) / 2);
}
#endif
