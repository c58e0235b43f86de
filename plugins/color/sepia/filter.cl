// Gray, plus the tone less its own gray. The tone fades toward black and white, which have no room for color.
Pixel sepia(Pixel p, Place at, Params k)
{
    const float y = gray(p), room = max(4 * y * (1 - y), 0);
    const Pixel tint = premultiply(offset_rgb(k.color, -gray(k.color)));
    return mix_rgb(p, offset_rgb(scale_rgb(tint, room), y), k.amount);
}
