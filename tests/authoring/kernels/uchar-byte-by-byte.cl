kernel void f(global const uchar *in, global uchar *out, int n, float gain)
{
    int i = get_global_id(0);
    if (i < n)
        out[i] = in[i] * (i % 4 == 2 ? gain : 1) + 0.5f;
}
