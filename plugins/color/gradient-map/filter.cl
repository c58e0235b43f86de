Pixel gradient_map(Pixel p, Place at, Params k)
{
    const Pixel color = gradient_at(k.gradient, gray(p));
    return mix_rgb(p, color, color.a);
}
