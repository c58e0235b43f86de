Pixel convolve(Area in, Place at, Params k)
{
    const Pixel p = sample(in, 0, 0);
    Pixel sum = rgba(0, 0, 0, 0);
    float total = 0;
#pragma unroll
    for (int tap = 0; tap < 25; ++tap) {
        const int row = tap / 5, column = tap % 5;
        const float weight = entry(k.weights, row, column);
        // The pixel itself stands in for a neighbor as far as that one is more transparent.
        const Pixel other = sample(in, column - 2, row - 2);
        sum = add_pixel(sum, mix_rgb(p, other, min(other.a * (1 / max(p.a, 1e-6f)), 1)), weight);
        total += weight;
    }
    const float factor = k.normalize && fabs(total) > 1e-4f ? 1 / total : 1;
    return with_alpha(offset_rgb(scale_rgb(sum, factor), k.offset), p.a);
}
