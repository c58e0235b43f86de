// First an affine map gives the picture the other's mean color and covariance. Of all maps that do, the one of Pitié
// and Kokaram (the linear Monge-Kantorovich solution) moves the colors least. Then a smooth curve for each channel
// brings the histograms together.

/// Three sums along one row of a picture: of the colors, of their squares, and of the products of two channels.
vec4 sum_along(Picture photo, float v, int which)
{
    vec4 sum = vec4(0);
    for (int column = 0; column < photo.width; ++column) {
        Pixel p = fetch(photo, column, int(v * photo.height));
        vec3 c = clamp(p.rgb, 0, 1);
        sum += p.a * vec4(which == 0 ? c : which == 1 ? c * c : c * c.gbr, 1);
    }
    return sum;
}

Pixel row_sums(Place at, Params k)
{
    if (at.column < 3)
        return sum_along(k.input, at.v, at.column);
    return sum_along(k.file, at.v, at.column - 3);
}

vec3 mean_of(Picture sums, int column)
{
    vec4 sum = vec4(0);
    for (int row = 0; row < sums.height; ++row)
        sum += fetch(sums, column, row);
    return sum.rgb / max(sum.a, 1e-6);
}

/// In tenths of the range, so that the matrix and its inverse are of like size. No variance is quite 0.
mat3 covariance_of(Picture sums, int column, vec3 mean)
{
    vec3 own = mean_of(sums, column + 1) - mean * mean + 5e-6, mixed = mean_of(sums, column + 2) - mean * mean.gbr;
    return 100 * mat3(own.r, mixed.r, mixed.b, mixed.r, own.g, mixed.g, mixed.b, mixed.g, own.b);
}

/// A column for each channel of the result: three factors, and the offset in alpha.
Pixel affine_map(Place at, Params k)
{
    vec3 from = mean_of(k.sums, 0), to = mean_of(k.sums, 3);
    mat3 own = covariance_of(k.sums, 0, from), wanted = covariance_of(k.sums, 3, to);
    // The map is the geometric mean of the two matrices below, which their arithmetic and harmonic means close in on.
    // Mixing in some of the wanted covariance limits the gain to 4, so that a pale picture's noise is not blown up.
    mat3 upper = inverse(own + (wanted - own) / 16), lower = wanted;
    for (int i = 0; i < 16; ++i) {
        mat3 harmonic = 2 * inverse(inverse(upper) + inverse(lower));
        upper = (upper + lower) / 2;
        lower = harmonic;
    }
    return vec4(upper[at.column], to[at.column] - dot(upper[at.column], from));
}

Pixel apply_map(Pixel p, Place at, Params k)
{
    vec4 color = vec4(p.rgb, 1);
    return vec4(dot(fetch(k.map, 0, 0), color), dot(fetch(k.map, 1, 0), color), dot(fetch(k.map, 2, 0), color), p.a);
}

/// The share of the pixels at a level. Every level gets a little, which keeps the curves from turning steep or flat.
vec3 share_at(Picture histogram, int level) { return fetch(histogram, level, 0).rgb + 0.1 / 256; }

/// How far a value must move to have as many pixels below it as it would in the other picture.
Pixel curve_shifts(Place at, Params k)
{
    vec3 rank = vec3(0), seen = vec3(0), levels = vec3(0);
    for (int level = 0; level < 256 * at.u; ++level)
        rank += share_at(k.own_levels, level);
    for (int level = 0; level < 256; ++level) {
        vec3 share = share_at(k.wanted_levels, level);
        levels += clamp((rank - seen) / share, 0, 1);
        seen += share;
    }
    return vec4(levels / 256 - at.u, 1);
}
