/// Smooth noise from -1 to 1, whose features are about 1 wide. Its grid is turned, so that it does not show.
float noise_at(vec2 place, int seed)
{
    vec2 p = mat2(0.8, 0.6, -0.6, 0.8) * place, share = smoothstep(0, 1, fract(p));
    int x = int(floor(p.x)), y = int(floor(p.y));
    return 2 * mix(mix(random_at(x, y, seed), random_at(x + 1, y, seed), share.x),
                   mix(random_at(x, y + 1, seed), random_at(x + 1, y + 1, seed), share.x), share.y) - 1;
}

/// The same with finer features too, like the outline of a cloud.
float clouds(vec2 place, int seed)
{
    return noise_at(place, seed) + 0.5 * noise_at(2.3 * place.yx, seed) + 0.25 * noise_at(5.1 * place, seed);
}
