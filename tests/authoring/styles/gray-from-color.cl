__kernel void f(__global const uchar4 *color, __global uchar *gray)
{
    uchar4 p = color[get_global_id(0)];
    gray[get_global_id(0)] = 0.299f * p.z + 0.587f * p.y + 0.114f * p.x + 0.5f;
}
