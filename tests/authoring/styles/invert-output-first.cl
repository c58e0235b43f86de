__kernel void f(__global uint *a, __global uint *b)
{
    int i = get_global_id(0), none[2] = {0};
    *(a + i) = *(b + i + none[1]) ^ 0xff0000;
}
