__kernel void f(__global const uchar *in, __global uchar *out, int width, int channels)
{
    int c = get_global_id(2);
    int i = (get_global_id(1) * width + get_global_id(0)) * channels + c;
    out[i] = c == 2 ? 255 - in[i] : in[i];
}
