kernel __attribute__((reqd_work_group_size(8, 4, 1)))
void f(global const float4 *in, global float4 *out, int2 size, float gain)
{
    const int x = get_group_id(0) * 8 + get_local_id(0), y = get_group_id(1) * 4 + get_local_id(1);
    if (x < size.x && y < size.y)
        out[y * size.x + x] = in[y * size.x + x] * (float4)(gain, 1, 1, 1);
}
