Pixel negative(Pixel p, Place at, Params k)
{
    return rgba(1 - p.r, 1 - p.g, 1 - p.b, p.a);
}
