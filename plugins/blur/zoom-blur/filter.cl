// Each pass fills the gaps between the samples of the next, so three passes of 6 make one even streak of 216. Long
// streaks leave no fine detail, so they are made on a smaller picture.

Pixel streak(Place at, Params k, float extent)
{
    const float du = at.u - k.center.x, dv = at.v - k.center.y, ratio = exp(extent / 6);
    float zoom = exp(extent * -2.5f / 6);
    Pixel sum = rgba(0, 0, 0, 0);
#pragma unroll 1
    for (int i = 0; i < 6; ++i) {
        sum = add_pixel(sum, lookup(k.reduced, k.center.x + du * zoom, k.center.y + dv * zoom), 1.f / 6);
        zoom *= ratio;
    }
    return sum;
}

Pixel fine(Pixel p, Place at, Params k) { return streak(at, k, k.extent / 36); }
Pixel medium(Pixel p, Place at, Params k) { return streak(at, k, k.extent / 6); }
Pixel coarse(Pixel p, Place at, Params k) { return streak(at, k, k.extent); }

/// Where streaks are shorter than a few of the smaller picture's pixels, the input is nearer the truth.
Pixel keep_center(Pixel p, Pixel streaked, Place at, Params k)
{
    const float length = k.extent * hypot((at.u - k.center.x) * at.width, (at.v - k.center.y) * at.height);
    return mix_pixel(p, streaked, smoothstep(0, 3 * max(k.shrink * at.scale, 1), length));
}
