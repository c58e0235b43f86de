__kernel void f(__global const uchar4 *src, int srcPitch, __global uchar4 *dst, int dstPitch)
{
    int x = get_global_id(0), y = get_global_id(1);
    uchar4 p = ((__global const uchar4 *)((__global const char *)src + y * srcPitch))[x];
    ((__global uchar4 *)((__global char *)dst + y * dstPitch))[x] = (uchar4)(p.xy, 255 - p.z, p.w);
}
