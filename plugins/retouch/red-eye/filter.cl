// Skin is red too, but its green stays above about half of its red. A pupil's does not.

Pixel darken_pupils(Pixel p, Place at, Params k)
{
    const Point place = xy(at.x, at.y);
    float coverage = 0;
    for (int index = dab_after(k.eyes, place, -1); index >= 0; index = dab_after(k.eyes, place, index))
        coverage = max(coverage, dab_coverage(dab_of(k.eyes, index), place));
    const float others = 0.75f * p.g + 0.25f * p.b, redness = (p.r - others) / (fabs(p.r) + 0.05f);
    const float dark = min(others, p.b) * (1 - 0.7f * k.darken);
    return mix_rgb(p, rgba(dark, dark, dark, 1), coverage * smoothstep(0.34f, 0.5f, redness));
}
