Pixel adjust(Pixel p, Place at, Params k)
{
    Hsl color = to_hsl(p);
    color.h += k.hue / (2 * PI);
    color.s = min(color.s * (1 + k.saturation), max(color.s, 1));
    return offset_rgb(scale_rgb(from_hsl(color, p.a), 1 - fabs(k.lightness)), max(k.lightness, 0));
}
