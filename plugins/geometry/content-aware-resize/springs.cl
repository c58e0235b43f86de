// Whole columns and whole rows change their size, so upright and level lines stay straight, and nothing tears. This is the
// axis-aligned retargeting of Panozzo, Weber and Sorkine (2012), with a simpler rule: each band acts as a spring, and all the
// springs of an axis share one force. In the tables, row 0 is for the picture's columns and row 1 for its rows.

/// An important band stiffens its neighbors too, so that a subject is not bent at its sides.
Pixel stiffness(Place at, Params k)
{
    float near = 0, most = 0;
    for (int i = 0; i < k.bands; ++i) {
        const float importance = fetch(k.importance, i, at.row).r, away = (i - at.column) / (0.04f * k.bands);
        near = max(near, importance * exp(-away * away));
        most = max(most, importance);
    }
    const float start = at.row == 0 ? k.area.x : k.area.y, end = start + (at.row == 0 ? k.area.width : k.area.height);
    const bool is_protected = k.protect && at.u > start - 0.5f / k.bands && at.u < end + 0.5f / k.bands;
    return rgba(is_protected ? 1000 : 0.01f + pow(min(1.3f * near / most, 1), 3), 0, 0, 0);
}

/// A band's new size beside its old one. No band shrinks to less than a third of what a plain resize would leave of it, or
/// stretches more than three times as much.
float band_size(int band, float force, float ratio, Place at, Params k)
{
    const float give = force / (force + fetch(k.stiffness, band, at.row).r);
    return mix(1, ratio < 1 ? ratio / 3 : 3 * ratio - 2, give);
}

/// For evenly spaced places in the result, the place in the picture, both as fractions.
Pixel find_source(Place at, Params k)
{
    const float ratio = (at.row == 0 ? k.width : k.height) / 100;
    // Bisect for the force that gives the wanted size.
    float force = 1, total = 0;
    for (int round = 0; round < 20; ++round) {
        if (round > 0)
            force *= exp2((fabs(total / k.bands - 1) < fabs(ratio - 1) ? 32.f : -32.f) / (1 << round));
        total = 0;
        for (int band = 0; band < k.bands; ++band)
            total += band_size(band, force, ratio, at, k);
    }
    float ahead = total * at.column / (at.width - 1), source = 0;
    for (int band = 0; band < k.bands; ++band) {
        const float size = band_size(band, force, ratio, at, k);
        source += clamp(ahead / size, 0, 1);
        ahead -= size;
    }
    return rgba(source / k.bands, 0, 0, 0);
}
