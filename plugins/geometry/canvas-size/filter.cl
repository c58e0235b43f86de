Pixel surround(Pixel p, Place at, Params k)
{
    const bool inside = at.x > k.left && at.x < k.right && at.y > k.top && at.y < k.bottom;
    return add_pixel(scale_pixel(p, inside), k.color, !inside);
}
