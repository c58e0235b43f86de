__kernel void f(read_only image2d_t in, write_only image2d_t out, sampler_t sampler)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float2 uv = (convert_float2(at) + 0.5f) / (float2)(get_image_width(out), get_image_height(out));
    float4 p = read_imagef(in, sampler, uv);
    write_imagef(out, at, (float4)(1 - p.x, p.yzw));
}
