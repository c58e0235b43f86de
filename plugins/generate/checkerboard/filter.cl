// The integral of stripes that are +1 and -1 by turns.
float zigzag(float x, float size)
{
    return fabs(x - 2 * size * round(x / (2 * size)));
}

// The mean of those stripes over one pixel, so that edges are smooth at any size.
float stripes(float x, float size)
{
    return zigzag(x + 0.5f, size) - zigzag(x - 0.5f, size);
}

Pixel checkerboard(Place at, Params k)
{
    return mix_pixel(k.first, k.second, (1 - stripes(at.x, k.size) * stripes(at.y, k.size)) / 2);
}
