Pixel vignette(Pixel p, Place at, Params k)
{
    // 0 at the center of the picture, and 1 in its corners.
    const float dx = at.u - k.center.x, dy = at.v - k.center.y, away = sqrt(2 * (dx * dx + dy * dy));
    return scale_rgb(p, 1 - k.amount * smoothstep(k.size, 1.1f, away));
}
