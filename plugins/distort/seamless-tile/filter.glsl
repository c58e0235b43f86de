// A copy that is shifted by half the picture, and wrapped around, has matching edges and its seam in the middle. So the
// edges are taken from that copy and the middle from the picture: first across, and then down.

struct Spot { vec4 color; float brightness; };

Spot spot_at(int column, int row, Place at, Params k)
{
    vec4 guide = lookup(k.guide, (column + 0.5) / at.width, (row + 0.5) / at.height);
    return Spot(scale_rgb(fetch(k.input, column, row), guide.x), guide.y);
}

/// A plain fade would show both at once. Here the brighter one wins, so the cut runs where the two are alike, and a
/// pebble or a leaf tends to be kept whole or left out whole.
Spot join(Spot own, Spot copy, float place, Params k)
{
    float inward = 2 * min(min(place, 1 - place) / (k.overlap / 100), 1) - 1, lead = own.brightness - copy.brightness;
    float share = smoothstep(-k.softness, k.softness, inward + lead / (abs(lead) + 0.05) * (1 - k.softness));
    return Spot(mix(copy.color, own.color, share), mix(copy.brightness, own.brightness, share));
}

int shifted(int index, int count) { return index + count / 2 - (index + count / 2 < count ? 0 : count); }

Spot joined_across(int row, Place at, Params k)
{
    return join(spot_at(at.column, row, at, k), spot_at(shifted(at.column, k.input.width), row, at, k), at.u, k);
}

Pixel tile(Pixel p, Place at, Params k)
{
    return join(joined_across(at.row, at, k), joined_across(shifted(at.row, k.input.height), at, k), at.v, k).color;
}

Point repeated(Place at, Params k) { return vec2(at.x, at.y) * k.repeats; }
