#define GLOBAL __global // for CUDA, nothing
#define BYTES uchar4
#define PIXEL BYTES

__kernel void f(GLOBAL const PIXEL *in, GLOBAL PIXEL *out)
{
    out[get_global_id(0)] = in[get_global_id(0)] ^ (PIXEL)(0, 0, 255, 0);
}
