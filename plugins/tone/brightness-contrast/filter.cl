Pixel brightness_contrast(Pixel p, Place at, Params k)
{
    return offset_rgb(scale_rgb(offset_rgb(p, -0.5f), 1 + k.contrast), 0.5f + k.brightness);
}
