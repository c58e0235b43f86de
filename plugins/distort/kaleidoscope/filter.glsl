/// The way to `p` from the nearest point of a rectangular grid.
vec2 from_grid(vec2 p, vec2 spacing) { return p - spacing * round(p / spacing); }

/// The centers of hexagons are two such grids, the second in the gaps of the first.
vec2 from_hexagon(vec2 p, float width)
{
    vec2 spacing = width * vec2(sqrt(3.), 1);
    vec2 first = from_grid(p, spacing), second = from_grid(p + spacing / 2, spacing);
    return dot(first, first) < dot(second, second) ? first : second;
}

Point kaleidoscope(Place at, Params k)
{
    vec2 size = vec2(at.width, at.height), p = vec2(at.x, at.y) - size / 2;
    if (k.pattern == PATTERN_HEXAGONS)
        p = from_hexagon(p, k.tile);
    if (k.pattern == PATTERN_SQUARES)
        p = from_grid(p, vec2(k.tile));
    // Two mirrors fold every direction into half a wedge. One of them is upright.
    float folded = k.wedge * abs(fract(atan(p.x, -p.y) / k.wedge + 0.5) - 0.5);
    float direction = k.angle + folded - k.wedge / 4;
    return k.source * size + length(p) / k.zoom * vec2(cos(direction), sin(direction));
}
