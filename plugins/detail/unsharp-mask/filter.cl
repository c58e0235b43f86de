float sharpened(float value, float blurred, Params k)
{
    const float detail = value - blurred;
    return value + k.amount * (detail - clamp(detail, -k.threshold, k.threshold));
}

Pixel unsharp_mask(Pixel p, Pixel blurred, Place at, Params k)
{
    return rgba(sharpened(p.r, blurred.r, k), sharpened(p.g, blurred.g, k), sharpened(p.b, blurred.b, k), p.a);
}
