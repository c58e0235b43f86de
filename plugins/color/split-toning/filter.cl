// A color less its gray: adding that to a pixel leaves the pixel's brightness alone.
Pixel tint_of(Pixel color)
{
    return with_alpha(premultiply(offset_rgb(color, -gray(color))), 0);
}

Pixel split_toning(Pixel p, Place at, Params k)
{
    const float y = clamp(gray(p), 0, 1), light = smoothstep(0.1f, 0.9f, y + 0.4f * k.balance);
    // The tint fades toward black and white, which have no room for color.
    return add_pixel(p, mix_pixel(tint_of(k.shadows), tint_of(k.highlights), light), k.amount * 4 * y * (1 - y));
}
