// Each pass fills the gaps between the samples of the next, so three passes of 6 make one even streak of 216. Long
// streaks leave no fine detail, so they are made on a smaller picture.

Pixel streak(Place at, Params k, float extent)
{
    const float du = at.u - k.center.x, dv = at.v - k.center.y, aspect = at.width / at.height;
    Pixel sum = rgba(0, 0, 0, 0);
#pragma unroll
    for (int i = 0; i < 6; ++i) {
        const float turn = extent * (i - 2.5f) / 6, c = cos(turn), s = sin(turn);
        const float u = k.center.x + du * c - dv * (s / aspect), v = k.center.y + dv * c + du * (s * aspect);
        sum = add_pixel(sum, lookup(k.reduced, u, v), 1.f / 6);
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
