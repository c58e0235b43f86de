// The three weights are the Bernstein polynomials of the pixel's gray: smooth, and 1 in sum.
float shift(float y, float shadows, float midtones, float highlights)
{
    return 0.3f * ((1 - y) * (1 - y) * shadows + 2 * y * (1 - y) * midtones + y * y * highlights);
}

Pixel color_balance(Pixel p, Place at, Params k)
{
    const float y = clamp(gray(p), 0, 1);
    const Pixel change = rgba(shift(y, k.shadows_red, k.midtones_red, k.highlights_red),
                              shift(y, k.shadows_green, k.midtones_green, k.highlights_green),
                              shift(y, k.shadows_blue, k.midtones_blue, k.highlights_blue), 0);
    return offset_rgb(add_pixel(p, change, 1), k.keep_brightness ? -gray(change) : 0);
}
