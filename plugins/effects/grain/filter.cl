/// Value noise around 0: a random number at each whole place, interpolated smoothly.
float noise_at(float x, float y, int seed)
{
    const int column = floor(x), row = floor(y);
    const float across = smoothstep(0, 1, x - column), down = smoothstep(0, 1, y - row);
    return mix(mix(random_at(column, row, seed), random_at(column + 1, row, seed), across),
               mix(random_at(column, row + 1, seed), random_at(column + 1, row + 1, seed), across), down) - 0.5f;
}

Pixel grain(Pixel p, Place at, Params k)
{
    // Two layers, turned against each other and against the pixels, hide their grids.
    const float x = at.x * k.density, y = at.y * k.density;
    const float noise = noise_at(0.94f * x + 0.34f * y, 0.94f * y - 0.34f * x, k.seed)
                        + noise_at(0.53f * x + 1.13f * y, 0.53f * y - 1.13f * x, ~k.seed);
    const float tone = clamp(gray(p), 0, 1);
    return offset_rgb(p, k.strength * noise * sqrt(tone * (1 - tone)));
}
