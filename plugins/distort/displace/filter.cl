Point displace(Place at, Params k)
{
    // The map is premultiplied, so this runs from -1 to 1 where it is opaque, and is 0 where it is transparent.
    const Pixel m = lookup(k.map, at.u, at.v);
    const float across = clamp(2 * m.r - m.a, -1, 1), down = clamp(2 * m.g - m.a, -1, 1);
    return xy(at.x - k.horizontal * across, at.y - k.vertical * down);
}
