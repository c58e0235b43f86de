Pixel paint(Place at, Params k)
{
    // In a frame with `from` at (0, 0) and `to` at (1, 0).
    const float x = at.x - k.from.x * at.width, y = at.y - k.from.y * at.height;
    const float along = x * k.way_x + y * k.way_y, aside = y * k.way_x - x * k.way_y;
    const float position = k.shape == SHAPE_LINEAR      ? along
                           : k.shape == SHAPE_REFLECTED ? fabs(along)
                           : k.shape == SHAPE_RADIAL    ? hypot(along, aside)
                                                        : fract(atan2(aside, along) / (2 * PI));
    return gradient_at(k.gradient, position);
}
