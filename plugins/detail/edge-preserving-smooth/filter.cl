// The guided filter of He, Sun and Tang, with the picture as its own guide. In each window the result is a line,
// slope × value + offset: flat where the window varies little, and the value itself where it holds an edge.

Pixel square(Pixel p, Place at, Params k)
{
    const Pixel c = unpremultiply(p);
    return rgba(p.r * c.r, p.g * c.g, p.b * c.b, p.a);
}

/// Three offsets, and in alpha one slope for all channels, so that hues stay.
Pixel fit(Pixel mean, Pixel squares, Place at, Params k)
{
    const Pixel m = unpremultiply(mean), s = unpremultiply(squares);
    const float variance = max(s.r + s.g + s.b - m.r * m.r - m.g * m.g - m.b * m.b, 0) / 3;
    const float slope = variance / (variance + k.threshold * k.threshold);
    return with_alpha(scale_rgb(m, 1 - slope), slope);
}

Pixel smooth(Pixel p, Pixel line, Place at, Params k)
{
    return with_alpha(add_pixel(scale_rgb(p, line.a), line, p.a), p.a);
}
