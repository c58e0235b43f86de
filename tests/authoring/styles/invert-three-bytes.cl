__kernel void f(__global const uchar *in, __global uchar *out, int stride)
{
    int i = get_global_id(1) * stride + 3 * get_global_id(0);
    out[i] = in[i];
    out[i + 1] = in[i + 1];
    out[i + 2] = 255 - in[i + 2];
}
