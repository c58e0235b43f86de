__kernel void f(__global uchar *a, __global uchar *b, int width, int pitch)
{
    __global uchar *to = a + get_global_id(0) * pitch;
    int y = get_global_id(0);
    __global uchar *from = &b[y * pitch];
    for (int x = 0; x < width * 4; x++)
        to[x] = x % 4 == 2 ? 255 - from[x] : from[x];
}
