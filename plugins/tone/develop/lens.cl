// A lens draws each point a little too near the center or too far from it, and differently so for each color.

Pixel without_fringes(Area in, Place at, Params k)
{
    const float x = at.x - at.width / 2, y = at.y - at.height / 2;
    return rgba(sample_smooth(in, x * k.red_shift, y * k.red_shift).r, sample(in, 0, 0).g,
                sample_smooth(in, x * k.blue_shift, y * k.blue_shift).b, 1);
}

Point as_drawn(Place at, Params k)
{
    const float x = at.x - at.width / 2, y = at.y - at.height / 2, r = hypot(x, y) / k.corner;
    const float factor = k.scale0 + r * (k.scale1 + r * (k.scale2 + r * k.scale3));
    return xy(at.width / 2 + x * factor, at.height / 2 + y * factor);
}
