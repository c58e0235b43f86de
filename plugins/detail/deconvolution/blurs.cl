// Both blurs are symmetric, so each is its own transpose, as Richardson and Lucy's second blur must be.

Pixel disc_blur(Area in, Place at, Params k)
{
    const int extent = k.extent;
    Pixel sum = rgba(0, 0, 0, 0);
    float total = 0;
    for (int dy = -extent; dy <= extent; ++dy) {
        for (int dx = -extent; dx <= extent; ++dx) {
            const float weight = k.disc[(dy + extent) * (2 * extent + 1) + dx + extent];
            sum = add_pixel(sum, sample(in, dx, dy), weight);
            total += weight;
        }
    }
    return scale_pixel(sum, 1 / total);
}

Pixel streak_blur(Area in, Place at, Params k)
{
    const int extent = k.extent;
    Pixel sum = rgba(0, 0, 0, 0);
    float total = 0;
    for (int i = -extent; i <= extent; ++i) {
        const float weight = clamp(k.radius + 0.5f - abs(i), 0, 1);
        sum = add_pixel(sum, sample_smooth(in, i * k.dx, i * k.dy), weight);
        total += weight;
    }
    return scale_pixel(sum, 1 / total);
}
