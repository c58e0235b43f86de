// Every color is a gray, plus some of one primary, plus some of one secondary next to it.
Pixel black_and_white(Pixel p, Place at, Params k)
{
    const float primary = k.reds * max(p.r - max(p.g, p.b), 0) + k.greens * max(p.g - max(p.r, p.b), 0)
                          + k.blues * max(p.b - max(p.r, p.g), 0);
    const float secondary = k.cyans * max(min(p.g, p.b) - p.r, 0) + k.magentas * max(min(p.r, p.b) - p.g, 0)
                            + k.yellows * max(min(p.r, p.g) - p.b, 0);
    const float y = min_rgb(p) + primary + secondary;
    return rgba(y, y, y, p.a);
}
