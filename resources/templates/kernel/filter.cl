// A whole OpenCL kernel, launched with one work-item for each
// pixel. "arguments" in plugin.json says what each argument
// gets. If it reads other pixels, raise "reach" there; if it
// needs its place in the whole picture, remove "reach".

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void steps(read_only image2d_t in, write_only image2d_t out, int levels)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const float4 p = read_imagef(in, nearest, at);
    const float top = levels - 1;
    write_imagef(out, at, (float4)(round(p.xyz * top) / top, p.w));
}
