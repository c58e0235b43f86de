// Distances are fractions of the picture's height.

#define SHORE 0.68f

// Random values on a grid, joined smoothly.
float value_noise(float x, float y, int seed)
{
    const int column = (int)floor(x), row = (int)floor(y);
    const float across = smoothstep(0.f, 1.f, x - column), down = smoothstep(0.f, 1.f, y - row);
    return mix(mix(random_at(column, row, seed), random_at(column + 1, row, seed), across),
               mix(random_at(column, row + 1, seed), random_at(column + 1, row + 1, seed), across), down);
}

// Random heights joined by straight lines, which make peaks.
float zigzag(float x, int octave, int seed)
{
    const int column = (int)floor(x);
    return mix(random_at(column, octave, seed), random_at(column + 1, octave, seed), x - column) - 0.5f;
}

float skyline(float x, int seed)
{
    return zigzag(x, 0, seed) + 0.42f * zigzag(2.7f * x, 1, seed) + 0.16f * zigzag(7.9f * x, 2, seed)
           + 0.05f * zigzag(27 * x, 3, seed);
}

Pixel sky(float x, float y, Point sun, float clouds, int seed)
{
    Pixel p = mix_pixel(rgba(0.16f, 0.29f, 0.52f, 1), rgba(0.74f, 0.55f, 0.60f, 1), smoothstep(-0.1f, 0.3f, y));
    p = mix_pixel(p, rgba(0.97f, 0.66f, 0.42f, 1), smoothstep(0.18f, 0.48f, y));

    const float distance = hypot(x - sun.x, y - sun.y);
    p = mix_pixel(p, rgba(0.99f, 0.85f, 0.58f, 1), exp(-5 * distance));
    p = mix_pixel(p, rgba(0.99f, 0.97f, 0.88f, 1), 1 - smoothstep(0.036f, 0.039f, distance));

    const float density = 0.55f * value_noise(2 * x, 14 * y, seed) + 0.3f * value_noise(6 * x, 33 * y, seed)
                          + 0.15f * value_noise(19 * x, 80 * y, seed);
    const Pixel cloud = mix_pixel(rgba(0.86f, 0.62f, 0.64f, 1), rgba(0.99f, 0.84f, 0.66f, 1), exp(-2 * distance));
    return mix_pixel(p, cloud, clouds * smoothstep(0.5f, 0.8f, density));
}

// Lays one range of mountains over `behind`. Haze makes the far ones pale, and mist gathers at their feet.
Pixel mountains(Pixel behind, float x, float y, float pixel, int range, int seed)
{
    const float nearness = range / 3.f;
    const float top = mix(0.42f, 0.63f, nearness) + mix(0.17f, 0.06f, nearness) * skyline((3 + range) * x, seed + range);
    const Pixel rock = mix_pixel(rgba(0.60f, 0.44f, 0.54f, 1), rgba(0.07f, 0.12f, 0.19f, 1), nearness);
    const float mist = mix(0.55f, 0.25f, nearness) * smoothstep(0.f, 0.16f, y - top);
    return mix_pixel(behind, mix_pixel(rock, rgba(0.88f, 0.62f, 0.55f, 1), mist), smoothstep(-pixel, pixel, y - top));
}

Pixel landscape(Place at, Params k)
{
    const float aspect = at.width / at.height, pixel = 1 / at.height;

    // The lake mirrors what is above it, through ripples that grow toward the viewer.
    const float depth = max(at.v - SHORE, 0.f);
    const float ripple = value_noise(9 * at.u, 30 * log(depth + 0.04f), k.seed) - 0.5f;
    const float x = at.u * aspect + 0.08f * depth * ripple;
    const float y = at.v - depth * (2.5f + 0.12f * ripple);

    Pixel p = sky(x, y, xy(k.sun.x * aspect, k.sun.y), k.clouds, k.seed);
    p = mountains(p, x, y, pixel, 0, k.seed);
    p = mountains(p, x, y, pixel, 1, k.seed);
    p = mountains(p, x, y, pixel, 2, k.seed);
    p = mountains(p, x, y, pixel, 3, k.seed);
    const Pixel water = rgba(0.03f + 0.80f * p.r, 0.06f + 0.74f * p.g, 0.10f + 0.70f * p.b, 1);
    return mix_pixel(p, scale_rgb(water, 1 - 0.6f * depth), smoothstep(0.f, pixel, depth));
}
