kernel void f(global uchar4 *b, int dstPitch, global uchar4 *a, int srcPitch, int w, int h, float gain)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= w || y >= h)
        return;
    uchar4 p = a[y * srcPitch + x];
    p.z = p.z * gain + 0.5f;
    b[y * dstPitch + x] = p;
}
