// Each pass fills the gaps between the samples of the next, so three passes of 8 make one even line of 512.

Pixel streak(Area in, float dx, float dy)
{
    Pixel sum = rgba(0, 0, 0, 0);
#pragma unroll
    for (int i = 0; i < 8; ++i) {
        const float along = (i - 3.5f) / 8;
        sum = add_pixel(sum, sample_smooth(in, along * dx, along * dy), 1.f / 8);
    }
    return sum;
}

Pixel fine(Area in, Place at, Params k) { return streak(in, k.dx / 64, k.dy / 64); }
Pixel medium(Area in, Place at, Params k) { return streak(in, k.dx / 8, k.dy / 8); }
Pixel coarse(Area in, Place at, Params k) { return streak(in, k.dx, k.dy); }
