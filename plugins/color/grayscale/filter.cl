Pixel grayscale(Pixel p, Place at, Params k)
{
    const float y = gray(p);
    return rgba(y, y, y, p.a);
}
