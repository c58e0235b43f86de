// How much of the way from `key` to the end of the range `value` lies.
float way_from(float key, float value)
{
    return fabs(value - key) / max(value > key ? 1 - key : key, 1.f / 255);
}

// Finds the most transparent pixel that, laid over the color, gives this one back.
Pixel color_to_alpha(Pixel p, Place at, Params k)
{
    const float least = min(max(max(way_from(k.color.r, p.r), way_from(k.color.g, p.g)), way_from(k.color.b, p.b)), 1);
    const float alpha = clamp((least - k.tolerance) / max(k.solid - k.tolerance, 0.001f), 0, 1);
    return with_alpha(mix_pixel(k.color, p, 1 / max(max(alpha, least), 1e-6f)), p.a * alpha);
}
