__kernel void f(__global int *pixels)
{
    if (get_global_id(1) < IMAGE_HEIGHT)
        pixels[get_global_id(1) * WIDTH + get_global_id(0)] ^= 0xff0000;
}
