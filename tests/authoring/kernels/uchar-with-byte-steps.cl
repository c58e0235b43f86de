__kernel void f(__global const unsigned char *src, int src_step, int src_offset, __global unsigned char *dst,
                int dst_step, int rows, int cols, float gain)
{
    int row = get_global_id(0), col = get_global_id(1);
    if (row < rows && col < cols)
        for (int c = 0; c < 4; ++c)
            dst[row * dst_step + col * 4 + c] = src[src_offset + row * src_step + col * 4 + c] * (c == 2 ? gain : 1) + 0.5f;
}
