// Fills in the two colors that each pixel of a Bayer mosaic lacks.
//
// Green comes from color differences, which are smooth along an edge. They are averaged in four directions, each
// weighted by how smooth they are there (after Pekkucuksen and Altunbasak). Red and blue then follow green with a slope
// that is fitted in each neighborhood, so that colored edges stay sharp too (after Kiku and others).

/// 0 in the columns that have red, and 1 in those that have blue.
int column_parity(Place at, Params k) { return (at.column + (int)k.red_x) & 1; }
int row_parity(Place at, Params k) { return (at.row + (int)k.red_y) & 1; }
bool is_green(Place at, Params k) { return column_parity(at, k) != row_parity(at, k); }

Pixel own_sample(Pixel p, Place at, Params k)
{
    return rgba(is_green(at, k) ? p.g : row_parity(at, k) ? p.b : p.r, 0, 0, 1);
}

/// The sum of the four pixels at a distance to the left, right, top and bottom.
Pixel cross_sum(Area in, int distance)
{
    return add_pixel(add_pixel(sample(in, -distance, 0), sample(in, distance, 0), 1),
                     add_pixel(sample(in, 0, -distance), sample(in, 0, distance), 1), 1);
}

float cross_max(Area in, int distance)
{
    return max(max(sample(in, -distance, 0).r, sample(in, distance, 0).r), max(sample(in, 0, -distance).r, sample(in, 0, distance).r));
}

/// A lens spreads even a star over its neighbors, so a pixel that stands out alone is faulty.
Pixel without_hot_pixels(Area mosaic, Place at, Params k)
{
    const float own = sample(mosaic, 0, 0).r, around = max(cross_max(mosaic, 1), cross_max(mosaic, 2));
    return rgba(own > 2.5f * around + 0.02f ? cross_sum(mosaic, 2).r / 4 : own, 0, 0, 1);
}

/// The neighbors' color minus the pixel's own, along one axis, by Hamilton and Adams's formula.
float difference_along(Area mosaic, int dx, int dy)
{
    return (sample(mosaic, -dx, -dy).r + sample(mosaic, dx, dy).r - sample(mosaic, 0, 0).r) / 2
           - (sample(mosaic, -2 * dx, -2 * dy).r + sample(mosaic, 2 * dx, 2 * dy).r) / 4;
}

/// Gives green minus the other color of the row, the same for the column, and the pixel's sample.
Pixel differences(Area mosaic, Place at, Params k)
{
    const float way = is_green(at, k) ? -1 : 1;
    return rgba(way * difference_along(mosaic, 1, 0), way * difference_along(mosaic, 0, 1), sample(mosaic, 0, 0).r, 0);
}

/// How much the differences change nearby, across and down.
Pixel roughness(Area in, Place at, Params k)
{
    float across = 1e-4f, down = 1e-4f;
#pragma unroll
    for (int tap = 0; tap < 9; ++tap) {
        const int dx = tap % 3 - 1, dy = tap / 3 - 1;
        across += fabs(sample(in, dx + 1, dy).r - sample(in, dx - 1, dy).r);
        down += fabs(sample(in, dx, dy + 1).g - sample(in, dx, dy - 1).g);
    }
    return rgba(1 / (across * across), 1 / (down * down), 0, 0);
}

Pixel difference_toward(Area in, int dx, int dy)
{
    return add_pixel(add_pixel(scale_pixel(sample(in, 0, 0), 0.5f), sample(in, dx, dy), 0.35f), sample(in, 2 * dx, 2 * dy), 0.15f);
}

/// Gives the pixel's sample, and green.
Pixel fill_green(Area in, Area weights, Place at, Params k)
{
    const float left = sample(weights, -1, 0).r, right = sample(weights, 1, 0).r;
    const float up = sample(weights, 0, -1).g, down = sample(weights, 0, 1).g;
    const float sum = left * difference_toward(in, -1, 0).r + right * difference_toward(in, 1, 0).r
                      + up * difference_toward(in, 0, -1).g + down * difference_toward(in, 0, 1).g;
    const float own = sample(in, 0, 0).b;
    return rgba(own, is_green(at, k) ? own : own + sum / (left + right + up + down), 0, 0);
}

/// Adds the two products of Laplacians from which a slope is fitted.
Pixel curvatures(Area in, Place at, Params k)
{
    const Pixel own = sample(in, 0, 0), laplacian = add_pixel(cross_sum(in, 2), own, -4);
    return rgba(own.r, own.g, laplacian.g * laplacian.r, laplacian.g * laplacian.g);
}

/// Gives the pixel's sample, green, and the slope between them. Where the picture is flat, that tends to 1.
Pixel fit_slope(Area in, Place at, Params k)
{
    float together = 2e-3f, alone = 2e-3f;
#pragma unroll
    for (int tap = 0; tap < 9; ++tap) {
        const Pixel p = sample(in, 2 * (tap % 3 - 1), 2 * (tap / 3 - 1));
        together += p.b, alone += p.a;
    }
    return rgba(sample(in, 0, 0).r, sample(in, 0, 0).g, clamp(together / alone, 0, 3), 0);
}

/// The color of the pixels whose mean is `mean`, at a place with this `green`.
float following(Pixel mean, float green) { return mean.r + mean.b * (green - mean.g); }

Pixel mean_along(Area in, int dx, int dy) { return mix_pixel(sample(in, -dx, -dy), sample(in, dx, dy), 0.5f); }

Pixel fill_red_and_blue(Area binned, Area in, Place at, Params k)
{
    const Pixel own = sample(in, 0, 0);
    const float beside = following(mean_along(in, 1, 0), own.g), above = following(mean_along(in, 0, 1), own.g);
    const float diagonal = following(mix_pixel(mean_along(in, 1, 1), mean_along(in, 1, -1), 0.5f), own.g);
    const float of_row = is_green(at, k) ? beside : own.r, other = is_green(at, k) ? above : diagonal;
    const Pixel filled = rgba(row_parity(at, k) ? other : of_row, own.g, row_parity(at, k) ? of_row : other, 1);
    // Beyond the picture's edge, the pattern does not go on.
    const float from_edge = min(min(at.x, at.width - at.x), min(at.y, at.height - at.y));
    return mix_rgb(sample(binned, 0, 0), filled, smoothstep(3, 6, from_edge));
}
