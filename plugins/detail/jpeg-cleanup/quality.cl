// In JPEG's own blocks, each cosine coefficient is a multiple of a step that the quality decides. Auto looks at three
// coefficients on the diagonal, which stay the same when a picture is turned.

float wave(int frequency, int i) { return cos((2 * i + 1) * frequency * PI / 16) / 2; }

/// Their sizes in the block that starts here. Alpha is 0 if none does, so that the histogram leaves the pixel out.
Pixel coefficients(Area in, Place at, Params k)
{
    Pixel sum = rgba(0, 0, 0, 0);
#pragma unroll
    for (int tap = 0; tap < 64; ++tap) {
        const int x = tap % 8, y = tap / 8;
        sum = add_pixel(sum, rgba(wave(1, x) * wave(1, y), wave(2, x) * wave(2, y), wave(3, x) * wave(3, y), 0), gray(sample(in, x, y)));
    }
    return rgba(fabs(sum.r), fabs(sum.g), fabs(sum.b), at.column % 8 == 0 && at.row % 8 == 0);
}

/// The logarithm of how much likelier a size is with this quality than in a picture that never was a JPEG. `usual` is
/// the step at quality 50, from the table in the JPEG standard, and is scaled as libjpeg does it.
float evidence(int size, int usual, int quality)
{
    const int step = clamp((usual * (quality < 50 ? 5000 / quality : 200 - 2 * quality) + 50) / 100, 1, 255);
    const float miss = size - step * round((float)size / step);
    return step < 3 ? 0 : log(0.2f + 0.8f * step * 0.53f * exp(-miss * miss / 1.125f));
}

Pixel likeliest_quality(Place at, Params k)
{
    float most = 0;
    int best = 100;
    for (int quality = 1; quality < 100; ++quality) {
        float sum = 0;
        // Sizes near 0 fit any step, and the last level holds all that are larger.
        for (int size = 3; size < 255; ++size) {
            const Pixel share = fetch(k.histogram, size, 0);
            sum += share.r * evidence(size, 12, quality) + share.g * evidence(size, 16, quality) + share.b * evidence(size, 29, quality);
        }
        best = sum > most ? quality : best;
        most = max(sum, most);
    }
    return rgba(best, 0, 0, 1);
}
