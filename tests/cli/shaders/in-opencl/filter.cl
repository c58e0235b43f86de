Pixel ramp(Place at, Params k) { return rgba(at.u, at.v, 0.5f, 1); }

Point lean(Place at, Params k) { return xy(at.x + 0.1f * at.y, 0.9f * at.y); }

Pixel smear(Area source, Place at, Params k)
{
    const int radius = (int)k.radius;
    Pixel sum = rgba(0, 0, 0, 0);
    for (int dx = -radius; dx <= radius; ++dx)
        sum = add_pixel(sum, sample(source, dx, 0), 1);
    return scale_pixel(sum, 1.f / (2 * radius + 1));
}

Pixel grade(Pixel p, Pixel light, Place at, Params k)
{
    const Pixel c = rgba((0.8f * p.r + 0.2f * p.g) * k.tint.r, (0.1f * p.r + 0.7f * p.g + 0.2f * p.b) * k.tint.g,
                         (0.1f * p.r + 0.1f * p.g + 0.8f * p.b) * k.tint.b, p.a);
    const Pixel q = mix_rgb(c, light, gray(p));
    const float low = k.levels.low, high = k.levels.high;
    return rgba(clamp(q.r, low, high), clamp(q.g, low, high), clamp(q.b, low, high), p.a);
}
