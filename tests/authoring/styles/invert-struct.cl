typedef struct { unsigned char r, g, b, a; } pixel_t;

__kernel void f(__global const pixel_t *in, __global pixel_t *out)
{
    pixel_t p = in[get_global_id(0)];
    p.r = 255 - p.r;
    out[get_global_id(0)] = p;
}
