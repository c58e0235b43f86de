/// How a neighbor differs from the pixel. A transparent one does not.
Pixel rise(Area in, int dx, int dy, Params k)
{
    const Pixel p = sample(in, 0, 0), other = sample(in, dx, dy);
    const Pixel d = scale_rgb(add_pixel(other, p, -1), min(other.a * (1 / max(p.a, 1e-6f)), 1));
    return mix_rgb(d, rgba(gray(d), gray(d), gray(d), 0), k.monochrome);
}

/// Sobel's operator: the change of each channel from one pixel to the next, in its steepest direction.
Pixel sobel(Area in, Place at, Params k)
{
    Pixel across = rgba(0, 0, 0, 0), down = across;
#pragma unroll
    for (int tap = 0; tap < 9; ++tap) {
        const int dx = tap % 3 - 1, dy = tap / 3 - 1;
        const Pixel d = rise(in, dx, dy, k);
        across = add_pixel(across, d, dx * (2 - abs(dy)) / 8.f);
        down = add_pixel(down, d, dy * (2 - abs(dx)) / 8.f);
    }
    return rgba(hypot(across.r, down.r), hypot(across.g, down.g), hypot(across.b, down.b), 1);
}

Pixel draw(Pixel p, Pixel slope, Place at, Params k)
{
    const Pixel line = clamp_pixel(with_alpha(scale_rgb(slope, k.strength * k.edge_width), p.a));
    return offset_rgb(scale_rgb(line, 1 - 2 * k.invert), k.invert);
}
