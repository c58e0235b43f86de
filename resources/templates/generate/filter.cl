// A generate function makes each pixel from its place. `at.x`
// and `at.y` are in pixels, as a length parameter is, and both
// shrink in a reduced preview. A point parameter is in
// fractions of the picture.
Pixel rings(Place at, Params k)
{
    const float away = hypot(at.x - k.center.x * at.width, at.y - k.center.y * at.height);
    return gradient_at(k.colors, 0.5f - 0.5f * cos(2 * PI * away / k.spacing));
}
