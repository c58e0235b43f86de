const sampler_t s = CLK_FILTER_NEAREST;
uint4 pixel_at(read_only image2d_t picture, int2 at) { return read_imageui(picture, s, at); }
kernel void f(read_only image2d_t in, write_only image2d_t out, float gain)
{
    int2 at = {get_global_id(0), get_global_id(1)};
    uint4 p = pixel_at(in, at);
    write_imageui(out, at, (uint4)(p.x * gain + 0.5f, p.yzw));
}
