// Colors count as far as they are opaque. A difference in alpha shows as gray, so that it is seen even in black.
Pixel difference(Pixel p, Pixel other, Place at, Params k)
{
    const float alpha = fabs(p.a - other.a);
    const Pixel gap = rgba(max(fabs(p.r - other.r), alpha), max(fabs(p.g - other.g), alpha),
                           max(fabs(p.b - other.b), alpha), 1);
    return scale_rgb(gap, k.gain);
}
