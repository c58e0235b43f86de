Point bulge(Place at, Params k)
{
    const float cx = k.center.x * at.width, cy = k.center.y * at.height, dx = at.x - cx, dy = at.y - cy;
    const float radius = k.radius * min(at.width, at.height), inside = max(1 - (dx * dx + dy * dy) / (radius * radius), 0);
    // The square leaves no crease at the rim, and the picture never folds over while `pull` is below 1.25.
    const float factor = 1 + k.pull * inside * inside;
    return xy(cx + dx * factor, cy + dy * factor);
}
