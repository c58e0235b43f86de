Pixel lay_over(Pixel p, Pixel layer, Place at, Params k)
{
    // Scaling overshoots at hard edges.
    const Pixel top = with_alpha(layer, clamp(layer.a, 0, 1));
    return over(top, with_alpha(p, k.alone ? 0 : p.a));
}
