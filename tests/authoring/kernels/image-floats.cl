__kernel void f(__write_only image2d_t dst, __read_only image2d_t src, sampler_t s, const float gain)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 p = read_imagef(src, s, at);
    p.x *= gain;
    write_imagef(dst, at, p);
}
