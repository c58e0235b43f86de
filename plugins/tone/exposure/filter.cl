Pixel exposure(Pixel p, Place at, Params k)
{
    return scale_rgb(p, k.gain);
}
