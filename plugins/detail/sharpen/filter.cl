// A plain OpenCL kernel on images, as a textbook would have it. An area function does the same job many times faster on
// a CPU; this one is here to show how plugin.json binds a kernel's arguments.

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void sharpen(read_only image2d_t in, write_only image2d_t out, float amount)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const float4 center = read_imagef(in, nearest, at);
    const float4 around = read_imagef(in, nearest, at + (int2)(-1, 0)) + read_imagef(in, nearest, at + (int2)(1, 0))
                          + read_imagef(in, nearest, at + (int2)(0, -1)) + read_imagef(in, nearest, at + (int2)(0, 1));
    // Colors are premultiplied, so the neighbors count by their alpha.
    const float3 detail = (center.xyz * around.w - around.xyz * center.w) / 4;
    write_imagef(out, at, (float4)(center.xyz + amount * detail, center.w));
}
