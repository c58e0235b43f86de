float nearest_level(float value, float steps) { return round(clamp(value, 0, 1) * steps) / steps; }

Pixel posterize(Pixel p, Place at, Params k)
{
    const float steps = k.levels - 1;
    return rgba(nearest_level(p.r, steps), nearest_level(p.g, steps), nearest_level(p.b, steps), p.a);
}
