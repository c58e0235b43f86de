#define TILE 16

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__kernel void f(__read_only image2d_t src, __write_only image2d_t dst)
{
    __local float tile[TILE + 2][TILE + 2];
    int lx = get_local_id(0), ly = get_local_id(1);
    int2 corner = (int2)(get_group_id(0) * TILE - 1, get_group_id(1) * TILE - 1);
    for (int y = ly; y < TILE + 2; y += TILE)
        for (int x = lx; x < TILE + 2; x += TILE)
            tile[y][x] = read_imagef(src, nearest, corner + (int2)(x, y)).y;
    barrier(CLK_LOCAL_MEM_FENCE);
    float edge = hypot(tile[ly + 1][lx + 2] - tile[ly + 1][lx], tile[ly + 2][lx + 1] - tile[ly][lx + 1]);
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x < get_image_width(dst) && at.y < get_image_height(dst))
        write_imagef(dst, at, (float4)(edge, edge, edge, 1));
}
