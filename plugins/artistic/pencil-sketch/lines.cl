// Finds the outlines, on a copy of the picture in which the pencil is `unit` pixels wide. That is at most 2.

/// In red and green the structure tensor, which tells the direction of an edge. In blue, how much darker the pixel is than a
/// ring around it, which is positive along the dark side of an edge.
Pixel contours(Area photo, Place at, Params k)
{
    Pixel ring = rgba(0, 0, 0, 0);
    float across = 0, down = 0;
    for (int i = 0; i < 8; ++i) {
        const float x = cos(i * PI / 4), y = sin(i * PI / 4);
        const Pixel other = sample_smooth(photo, 1.4f * k.unit * x, 1.4f * k.unit * y);
        ring = add_pixel(ring, other, 1);
        across += x * gray(other);
        down += y * gray(other);
    }
    const Pixel own = sample(photo, 0, 0), around = scale_pixel(ring, 1 / max(ring.a, 1e-3f));
    const Pixel difference = add_pixel(scale_pixel(around, own.a), own, -1);
    const float darker = mix(gray(difference), max_rgb(difference), 0.3f) / (0.25f + max(gray(around), 0.f));
    return rgba(across * across - down * down, 2 * across * down, darker, 0);
}

/// A hand draws a curve as short straight strokes, which overshoot a little. So each pixel is averaged along its edge.
Pixel strokes(Area contours, Area tensor, Place at, Params k)
{
    const float angle = atan2(sample(tensor, 0, 0).g, sample(tensor, 0, 0).r) / 2, normal_x = cos(angle), normal_y = sin(angle);
    float sum = 0, total = 0;
    for (int dy = -8; dy <= 8; ++dy) {
        for (int dx = -8; dx <= 8; ++dx) {
            const float away = (dx * dx + dy * dy) / (k.unit * k.unit);
            if (away > 18)
                continue;
            const float weight = max(1 - fabs(normal_x * (float)dx + normal_y * (float)dy), 0.f) * (1 / (1 + 0.3f * away));
            sum += weight * sample(contours, dx, dy).b;
            total += weight;
        }
    }
    return rgba(sum / total, 0, 0, 1);
}
