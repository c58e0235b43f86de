typedef unsigned int argb;
kernel void other(local float *scratch) {}
kernel void f(global argb *pixels, const int count, float gain)
{
    int i = get_global_id(0);
    if (i < count)
        pixels[i] = (pixels[i] & 0xff00ffff) | (uint)((pixels[i] >> 16 & 255) * gain + 0.5f) << 16;
}
