// Value noise: random numbers on a grid, eased into each other. Layers of it make fractional Brownian motion.

// One random number has enough bits for three channels.
Pixel corner(int column, int row, int seed, bool colored)
{
    const float value = random_at(column, row, seed);
    return rgba(value, colored ? fract(value * 0x1p8f) : value, colored ? fract(value * 0x1p16f) : value, 0);
}

Pixel layer(float x, float y, int seed, bool colored)
{
    const int column = (int)floor(x), row = (int)floor(y);
    const float across = smoothstep(0, 1, fract(x)), down = smoothstep(0, 1, fract(y));
    const Pixel upper = mix_pixel(corner(column, row, seed, colored), corner(column + 1, row, seed, colored), across);
    const Pixel lower = mix_pixel(corner(column, row + 1, seed, colored), corner(column + 1, row + 1, seed, colored), across);
    return offset_rgb(mix_pixel(upper, lower, down), -0.5f);
}

Pixel clouds(Place at, Params k)
{
    float x = (at.x - at.scale / 2) / k.size, y = (at.y - at.scale / 2) / k.size, size = k.size, weight = 1, energy = 0;
    Pixel sum = rgba(0, 0, 0, 1);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        if (i < k.layers) {
            // A layer finer than the pixels fades, as it would in a picture that is scaled down.
            sum = add_pixel(sum, layer(x, y, k.seed ^ i << 24, k.colored), weight * min(size, 1));
            energy += weight * weight;
        }
        // The shift keeps the grids from lining up.
        x = 2 * x + 0.37f, y = 2 * y + 0.61f, size /= 2, weight *= k.roughness;
    }
    return clamp_pixel(offset_rgb(scale_rgb(sum, rsqrt(energy)), 0.5f));
}
