// A bilateral filter (Tomasi and Manduchi) on the picture without its pores. That picture is smooth, so a few samples
// along a spiral are enough. They count in opposite pairs, which leaves a slope as it is: the shading of a cheek stays,
// and the skin beside an eye gets no halo.

#include "contrast.h"

/// The square of the distance between two colors.
float gap(Pixel p, Pixel q)
{
    const float r = p.r - q.r, g = p.g - q.g, b = p.b - q.b;
    return r * r + g * g + b * b;
}

/// The evened color, and in alpha how much of the surroundings is like this pixel.
Pixel even_out(Area in, Place at, Params k)
{
    const Pixel own = sample(in, 0, 0);
    const float limit = k.threshold * contrast_on(own), falloff = 1 / (limit * limit);
    Pixel sum = rgba(own.r, own.g, own.b, 1);
    for (int i = 0; i < 16; ++i) {
        const int dx = k.across[i], dy = k.down[i];
        const Pixel p = sample(in, dx, dy), q = sample(in, -dx, -dy);
        const float likeness = max(1 - max(gap(p, own), gap(q, own)) * falloff, 0);
        const float weight = likeness * likeness * min(p.a, q.a);
        sum = rgba(sum.r + weight * (p.r + q.r), sum.g + weight * (p.g + q.g), sum.b + weight * (p.b + q.b), sum.a + 2 * weight);
    }
    return rgba(sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, sum.a / 33);
}

Pixel fine_power(Pixel p, Pixel base, Place at, Params k) { return rgba(p.a * gap(p, base) / 3, 0, 0, 1); }
