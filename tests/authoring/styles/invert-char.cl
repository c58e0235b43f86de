__kernel void f(__global const char *in, __global char *out)
{
    int i = get_global_id(0) << 2;
    for (int c = 0; c < 4; c++)
        out[i + c] = c == 2 ? ~in[i + c] : in[i + c];
}
