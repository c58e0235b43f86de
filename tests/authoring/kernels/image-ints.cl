kernel void f(image2d_t in, write_only image2d_t out, float gain)
{
    int2 at = {get_global_id(0), get_global_id(1)};
    int4 p = read_imagei(in, at);
    write_imagei(out, at, (int4)(p.x * gain + 0.5f, p.yzw));
}
