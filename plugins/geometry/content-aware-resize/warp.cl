/// Interpolates in the table that springs.cl has made.
float source_of(float fraction, int axis, Params k)
{
    const float place = fraction * (k.sources.width - 1);
    return mix(fetch(k.sources, place, axis).r, fetch(k.sources, place + 1, axis).r, fract(place));
}

Point warp(Place at, Params k) { return xy(source_of(at.u, 0, k) * at.width, source_of(at.v, 1, k) * at.height); }
