// A plain OpenCL kernel on images, as a textbook would have it. An area function does the same job several times faster on
// a CPU; this one is here to show how plugin.json binds a kernel's arguments.

kernel void sharpen(read_only image2d_t in, write_only image2d_t out, float amount)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const int2 before = max(at - 1, 0), after = min(at + 1, get_image_dim(in) - 1);
    const float4 center = read_imagef(in, at);
    const float4 around = read_imagef(in, (int2)(before.x, at.y)) + read_imagef(in, (int2)(after.x, at.y))
                          + read_imagef(in, (int2)(at.x, before.y)) + read_imagef(in, (int2)(at.x, after.y));
    // Colors are premultiplied, so the neighbors count by their alpha.
    const float3 detail = (center.xyz * around.w - around.xyz * center.w) / 4;
    write_imagef(out, at, (float4)(center.xyz + amount * detail, center.w));
}
