/// Reduces the picture to the shapes that a brush can paint, on a copy in which the brush is at most six pixels wide. It is a
/// bilateral filter on two rings of samples, which are turned further in each round.
Pixel simplify(Area photo, Place at, Params k)
{
    const Pixel own = sample(photo, 0, 0);
    Pixel sum = own;
    float total = 1;
    for (int i = 0; i < 12; ++i) {
        const float angle = i * PI / 6 + k.round, away = k.radius * (i % 2 == 0 ? 0.7f : 0.3f);
        const Pixel other = sample_smooth(photo, away * cos(angle), away * sin(angle)), d = add_pixel(other, own, -1);
        const float weight = exp((d.r * d.r + d.g * d.g + d.b * d.b + d.a * d.a) * (k.round == 0 ? -12.f : -50.f));
        sum = add_pixel(sum, other, weight);
        total += weight;
    }
    return scale_pixel(sum, 1 / total);
}
