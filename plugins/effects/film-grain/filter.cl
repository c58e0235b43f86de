// Film is a heap of grains. As in the Boolean model of Newson, Delon and Galerne, they have random sizes and lie at
// random places. Where a share t of the grains is light, their noise has the variance t (1 - t) and a skew of the sign
// of 1 - 2 t: a few light grains stand out in the shadows, and a few dark ones in the highlights.

/// The noise of one layer of grains, whose mean is 0: the brightness in alpha, and the color of their dyes.
/// Each cell of a grid holds one grain. The grid is turned, so that it lines up with no other, nor with the pixels.
Pixel layer(Place at, float skew, float pitch, float turn, int seed)
{
    const float x = (cos(turn) * at.x + sin(turn) * at.y) / pitch, y = (cos(turn) * at.y - sin(turn) * at.x) / pitch;
    Pixel sum = rgba(0, 0, 0, 0);
#pragma unroll
    for (int cell = 0; cell < 9; ++cell) {
        const int column = (int)floor(x) + cell % 3 - 1, row = (int)floor(y) + cell / 3 - 1;
        // The digits of one random number give the grain all its properties.
        const float random = random_at(column, row, seed), chance = 2 * random - 1;
        const float dx = column + fract(0x1p5f * random) - x, dy = row + fract(0x1p9f * random) - y;
        const float a = fract(0x1p13f * random) - 0.5f, b = fract(0x1p16f * random) - 0.5f;
        const float area = 0.4f + 0.6f * fract(0x1p19f * random), squeeze = 2.4f * (a * dx + b * dy);

        // A grain uses up the developer around it, which gives it a faint rim of the opposite tone.
        const float inside = max(area - dx * dx - dy * dy - squeeze * squeeze, 0);
        const float cover = min(inside * (5 * inside - 1), 0.8f), lightness = chance + skew * (chance * chance - 1.f / 3);
        sum = add_pixel(sum, rgba(a, 0, b, 1), cover * lightness);
    }
    return sum;
}

Pixel film_grain(Pixel p, Pixel soft, Place at, Params k)
{
    // The large grains are the sensitive ones, which draw the shadows.
    const float tone = clamp(gray(soft), 0, 1), skew = 1.2f * (1 - 2 * tone), large = k.roughness * (1 - 0.5f * tone);
    const Pixel fine = scale_pixel(layer(at, skew, 0.75f * k.pitch, 0.4f, k.seed), 1 - 0.3f * large);
    const Pixel grains = add_pixel(fine, layer(at, skew, (1 + 0.6f * k.roughness) * k.pitch, 1.1f, ~k.seed), 0.5f + 0.4f * large);

    const Pixel change = offset_rgb(scale_rgb(offset_rgb(grains, -gray(grains)), 3 * k.color), grains.a);
    return with_alpha(add_pixel(soft, change, k.strength * sqrt(tone * (1 - tone))), p.a);
}
