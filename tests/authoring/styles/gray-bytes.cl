__kernel void f(__global const uchar *in, __global uchar *out, int width)
{
    int x = get_global_id(0), y = get_global_id(1);
    out[y * width + x] = 4 * in[y * width + x] / 4;
}
