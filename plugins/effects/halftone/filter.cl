/// How much of this pixel stays bare paper, under a screen turned by `angle` that is to cover the share `ink`.
float paper(float ink, float angle, Place at, Params k)
{
    const float c = cos(angle) * (2 * PI / k.size), s = sin(angle) * (2 * PI / k.size);
    const float spot = (cos(at.x * c + at.y * s) + cos(at.y * c - at.x * s)) / 2;
    // The share of the screen where the spot function is higher, by a fitted series. It keeps tones true.
    const float q = 1 - fabs(spot), tail = q * (0.3183f + q * (0.0796f + 0.1021f * q * q));
    const float rank = spot > 0 ? tail : 1 - tail;
    // A dot's edge is a pixel wide, or less where the dot or the gap is smaller than that.
    const float edge = max(min(2.5f / k.size, 2 * min(ink, 1 - ink)), 1e-6f);
    // Dots too fine for a reduced preview show as the tone that they make.
    return 1 - mix(ink, clamp((ink - rank) / edge + 0.5f, 0, 1), smoothstep(1.5f, 3, k.size));
}

Pixel in_black(Pixel p, Pixel soft, Place at, Params k)
{
    const float bare = paper(1 - gray(clamp_pixel(soft)), k.angle, at, k);
    return rgba(bare, bare, bare, p.a);
}

Pixel in_color(Pixel p, Pixel soft, Place at, Params k)
{
    // Black takes over the dark part of what the three colors share.
    const Pixel tone = clamp_pixel(soft);
    const float shared = 1 - max_rgb(tone), black = shared * shared;
    const float bare = paper(black, k.angle, at, k), rest = max(1 - black, 1e-6f);
    return scale_rgb(rgba(paper(1 - tone.r / rest, k.angle - PI / 6, at, k),
                          paper(1 - tone.g / rest, k.angle + PI / 6, at, k),
                          paper(1 - tone.b / rest, k.angle - PI / 4, at, k), p.a), bare);
}
