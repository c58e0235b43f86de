Pixel look_up(Pixel p, Place at, Params k)
{
    return apply_lut(k.file, p);
}
