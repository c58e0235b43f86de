// Flat colors come from a bilateral filter, and lines from a difference of Gaussians that follows the edges, as in "Image
// Abstraction by Structure Adaptive Filtering" by Kyprianidis and Döllner (2008). This runs on a reduced copy of the picture.
// `unit` is 1 there, and less if the picture or its preview has too few pixels.

float product(Pixel a, Pixel b) { return a.r * b.r + a.g * b.g + a.b * b.b + a.a * b.a; }

/// A cheap stand-in for a Gaussian, which reaches 0 where `square` is 1.
float bell(float square)
{
    const float rest = max(1 - square, 0.f);
    return rest * rest;
}

Pixel flatten(Area in, Place at, Params k)
{
    const Pixel own = sample(in, 0, 0);
    const float tolerance = 0.04f + 0.3f * k.flatten, radius = 5.5f * k.unit;
    Pixel sum = rgba(0, 0, 0, 0);
    float total = 0;
    for (int dy = -5; dy <= 5; ++dy) {
        for (int dx = -5; dx <= 5; ++dx) {
            if (dx * dx + dy * dy > radius * radius)
                continue;
            const Pixel other = sample(in, dx, dy), difference = add_pixel(other, own, -1);
            const float weight = bell(product(difference, difference) * (1 / (tolerance * tolerance)));
            sum = add_pixel(sum, other, weight);
            total += weight;
        }
    }
    return scale_pixel(sum, 1 / total);
}

/// The structure tensor, as the cosine and sine parts of twice the gradient's angle.
Pixel structure(Area in, Place at, Params k)
{
    const Pixel across = add_pixel(sample(in, 1, 0), sample(in, -1, 0), -1), down = add_pixel(sample(in, 0, 1), sample(in, 0, -1), -1);
    return rgba(product(across, across) - product(down, down), 2 * product(across, down), 0, 0);
}

Point direction_of(Pixel tensor)
{
    const float length = hypot(tensor.r, tensor.g) + 3e-4f;
    return xy(tensor.r / length, tensor.g / length);
}

/// The square of the part of an offset that leads across the edge.
float across_squared(Point direction, int dx, int dy)
{
    return 0.5f * (dx * dx + dy * dy) + direction.x * (0.5f * (dx * dx - dy * dy)) + direction.y * (float)(dx * dy);
}

/// How much darker the pixel is than what lies on both sides of it. This is positive along the dark side of an edge.
Pixel darkness(Area photo, Area tensor, Place at, Params k)
{
    const Point direction = direction_of(sample(tensor, 0, 0));
    const float per_area = 1 / (k.unit * k.unit);
    Pixel near = rgba(0, 0, 0, 0), far = near;
    for (int dy = -5; dy <= 5; ++dy) {
        for (int dx = -5; dx <= 5; ++dx) {
            const float across = across_squared(direction, dx, dy), along = (float)(dx * dx + dy * dy) - across;
            const float beside = bell(along * (per_area / 6));
            near = add_pixel(near, sample(photo, dx, dy), beside * bell(across * (per_area / 10)));
            far = add_pixel(far, sample(photo, dx, dy), beside * bell(across * (per_area / 32)));
        }
    }
    // The single channels count too, so that two colors of one brightness are told apart.
    const Pixel around = scale_pixel(far, 1 / max(far.a, 1e-3f)), difference = add_pixel(around, near, -1 / max(near.a, 1e-3f));
    return rgba(mix(gray(difference), max_rgb(difference), 0.4f) / (0.6f + 0.8f * max(gray(around), 0.f)), 0, 0, 1);
}

/// Averaging along the edge joins broken lines and drops specks.
Pixel follow(Area darkness, Area tensor, Place at, Params k)
{
    const Point direction = direction_of(sample(tensor, 0, 0));
    const float per_area = 1 / (k.unit * k.unit);
    float sum = 0, total = 0;
    for (int dy = -7; dy <= 7; ++dy) {
        for (int dx = -7; dx <= 7; ++dx) {
            const float weight = bell((across_squared(direction, dx, dy) / 2 + (dx * dx + dy * dy) / 64.f) * per_area);
            sum += weight * sample(darkness, dx, dy).r;
            total += weight;
        }
    }
    return rgba(sum / total, 0, 0, 1);
}
