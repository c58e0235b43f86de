Pixel threshold(Pixel p, Place at, Params k)
{
    // The margin keeps a gray that equals the level from rounding to above it.
    const float y = gray(p) > k.level + 1e-6f ? 1 : 0;
    return rgba(y, y, y, p.a);
}
