__kernel void f(__global float *data, int n)
{
    int i = get_global_id(0);
    if (i < n)
        data[i] = sqrt(data[i] * data[i]);
}
