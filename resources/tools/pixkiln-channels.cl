// For a kernel whose buffers have one or three channels a pixel: these pack the picture before it, and unpack its result.

kernel void pixkiln_pack_uchar(global const uchar4 *pixels, global uchar *packed, int channels)
{
    const size_t i = get_global_id(0);
    const uchar4 p = pixels[i];
    if (channels == 1)
        packed[i] = convert_uchar_sat_rte(0.299f * p.z + 0.587f * p.y + 0.114f * p.x);
    else
        vstore3(p.xyz, i, packed);
}

kernel void pixkiln_pack_float(global const float4 *pixels, global float *packed, int channels)
{
    const size_t i = get_global_id(0);
    const float4 p = pixels[i];
    if (channels == 1)
        packed[i] = 0.299f * p.x + 0.587f * p.y + 0.114f * p.z;
    else
        vstore3(p.xyz, i, packed);
}

kernel void pixkiln_unpack_uchar(global uchar4 *pixels, global const uchar *packed, int channels, int keeps_alpha)
{
    const size_t i = get_global_id(0);
    pixels[i] = (uchar4)(channels == 1 ? (uchar3)(packed[i]) : vload3(i, packed), (uchar)(keeps_alpha ? pixels[i].w : 255));
}

kernel void pixkiln_unpack_float(global float4 *pixels, global const float *packed, int channels, int keeps_alpha)
{
    const size_t i = get_global_id(0);
    pixels[i] = (float4)(channels == 1 ? (float3)(packed[i]) : vload3(i, packed), keeps_alpha ? pixels[i].w : 1);
}
