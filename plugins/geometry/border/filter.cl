Pixel frame(Pixel p, Place at, Params k)
{
    const bool inside = at.x > k.near && at.x < k.right && at.y > k.near && at.y < k.below;
    return add_pixel(scale_pixel(p, inside), k.color, !inside);
}
