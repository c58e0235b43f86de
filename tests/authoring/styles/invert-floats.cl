#define CHANNELS 4

__kernel void f(__global const float *in, __global float *out, int width)
{
    int pixel = get_global_id(1) * width + get_global_id(0);
    int i = CHANNELS * pixel;
    for (int c = 0; c < CHANNELS; c++)
        out[i + c] = c == 0 ? 1 - in[i] : in[i + c];
}
