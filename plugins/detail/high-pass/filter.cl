Pixel high_pass(Pixel p, Pixel blurred, Place at, Params k)
{
    const Pixel detail = with_alpha(add_pixel(p, blurred, -1), p.a);
    return offset_rgb(scale_rgb(detail, k.contrast), 0.5f);
}
