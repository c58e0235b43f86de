Pixel fill(Place at, Params k)
{
    return k.color;
}
