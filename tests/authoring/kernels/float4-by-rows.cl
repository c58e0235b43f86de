kernel void f(global const float4 *restrict input, global float4 *restrict output, int width, float gain)
{
    const int y = get_global_id(0);
    for (int x = 0; x < width; ++x)
        output[y * width + x] = input[y * width + x] * (float4)(gain, 1, 1, 1);
}
