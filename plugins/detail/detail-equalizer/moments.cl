/// Blurring these gives the mean and the variance of the brightness. Transparent pixels do not count.
Pixel moments(Pixel p, Place at, Params k)
{
    const float y = clamp(gray(p), 0, 4);
    return scale_pixel(rgba(y, y * y, 0, 1), p.a);
}
