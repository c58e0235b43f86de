kernel void f(global uchar *data, uint stride, float gain)
{
    int i = (get_global_id(1) * stride + get_global_id(0)) * 4;
    data[i + 2] = data[i + 2] * gain + 0.5f;
}
