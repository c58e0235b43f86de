Pixel saturation(Pixel p, Place at, Params k)
{
    const float y = gray(p);
    return rgba(mix(y, p.r, k.amount), mix(y, p.g, k.amount), mix(y, p.b, k.amount), p.a);
}
