Pixel emboss(Area in, Place at, Params k)
{
    const Pixel lit = sample_smooth(in, k.dx, k.dy), shaded = sample_smooth(in, -k.dx, -k.dy);
    // Cross-multiplying by alpha compares colors only where both sides have one.
    const float slope = gray(shaded) * lit.a - gray(lit) * shaded.a, y = 0.5f + k.strength * slope;
    return premultiply(rgba(y, y, y, sample(in, 0, 0).a));
}
