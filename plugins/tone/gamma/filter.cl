Pixel gamma(Pixel p, Place at, Params k)
{
    return power_rgb(p, 1 / k.gamma);
}
