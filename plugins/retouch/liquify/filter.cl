/// Follows a place backward through the dabs, to where its pixel was at first. Gives the way there, in fractions.
Pixel trace(Place at, Params k)
{
    const Point start = xy(at.u * k.width, at.v * k.height);
    Point p = start, restored = xy(0, 0);
    float rest = 1; // The share of the earlier dabs that no later one has undone.
    for (int index = dab_before(k.strokes, p, k.strokes.count); index >= 0; index = dab_before(k.strokes, p, index)) {
        const Dab dab = dab_of(k.strokes, index);
        const float distance = dab_distance(dab, p), inside = max(1 - distance * distance, 0);
        const float weight = dab.strength * inside * inside;
        if (dab.mode == STROKES_PUSH) {
            p = xy(p.x - weight * dab.move.x, p.y - weight * dab.move.y);
        } else if (dab.mode == STROKES_RESTORE) {
            const float share = rest * dab.strength * smoothstep(1, 0.4f, distance);
            restored = xy(restored.x + share * p.x, restored.y + share * p.y);
            rest -= share;
        } else {
            // Several dabs of a stroke pass over each place, so they are weaker than a click.
            const float factor = weight * (dab.count > 1 ? 0.05f : 0.12f) * (dab.mode == STROKES_GROW ? -1 : 1);
            p = xy(p.x + factor * (p.x - dab.at.x), p.y + factor * (p.y - dab.at.y));
        }
    }
    return rgba((restored.x + rest * p.x - start.x) / k.width, (restored.y + rest * p.y - start.y) / k.height, 0, 0);
}

Point shift(Place at, Params k)
{
    const Pixel way = lookup(k.shifts, at.u, at.v);
    return xy(at.x + way.r * at.width, at.y + way.g * at.height);
}
