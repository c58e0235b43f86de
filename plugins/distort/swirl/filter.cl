Point swirl(Place at, Params k)
{
    const float cx = k.center.x * at.width, cy = k.center.y * at.height, dx = at.x - cx, dy = at.y - cy;
    const float inside = max(1 - hypot(dx, dy) / (k.radius * min(at.width, at.height)), 0);
    const float turn = k.angle * inside * inside, c = cos(turn), s = sin(turn);
    return xy(cx + dx * c + dy * s, cy - dx * s + dy * c);
}
