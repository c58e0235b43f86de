/// Takes turns and distance from the center to fractions of the flat picture, and back. Turning both around, rather than
/// one, keeps the picture from being mirrored.
Point oriented(float across, float down, Params k)
{
    const bool planet = k.middle == MIDDLE_BOTTOM;
    return xy(planet ? across : 1 - across, planet ? 1 - down : down);
}

Point wrap(Place at, Params k)
{
    const float dx = at.x - k.center.x * at.width, dy = at.y - k.center.y * at.height;
    const Point flat = oriented(fract((atan2(dy, dx) - k.angle) / (2 * PI)), hypot(dx, dy) / k.rim, k);
    return xy(flat.x * at.width, flat.y * at.height);
}

Point unroll(Place at, Params k)
{
    const Point ring = oriented(at.u, at.v, k);
    const float turn = k.angle + 2 * PI * ring.x, away = ring.y * k.rim;
    return xy(k.center.x * at.width + away * cos(turn), k.center.y * at.height + away * sin(turn));
}
