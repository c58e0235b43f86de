// Above its base, the density of each layer of a film grows with the logarithm of the light that it got (Hurter and
// Driffield). So subtracting the base removes the orange mask, and an exponential gives back the light of the scene.

#include "density.h"

/// The stops of the scene from the toe of the film to white.
#define SCENE_STOPS 6.5f

/// `depth` is 0 at the film base and 1 in the densest part. The paper has a toe and a shoulder, and keeps both ends.
float printed(float depth, float gain, Params k)
{
    const float light = (exp2(SCENE_STOPS * clamp(depth, 0, 1)) - 1) / (exp2(SCENE_STOPS) - 1);
    const float graded = power(light, k.grade);
    return gain * graded / (1 + (gain - 1) * graded);
}

Pixel make_print(Pixel p, Place at, Params k)
{
    const Pixel base = mix_pixel(rgba(k.base_red, k.base_green, k.base_blue, 0), fetch(k.ends, 0, 0), k.measure == MEASURE_ALL);
    const Pixel white = mix_pixel(fetch(k.ends, 1, 0), rgba(k.white_red, k.white_green, k.white_blue, 0), k.measure == MEASURE_NOTHING);
    const Pixel range = add_pixel(white, base, -1), density = add_pixel(density_of(p), base, -1);
    const Pixel depth = rgba(density.r / max(range.r, 0.5f), density.g / max(range.g, 0.5f), density.b / max(range.b, 0.5f), p.a);

    const Pixel d = mix_rgb(depth, rgba(gray(depth), gray(depth), gray(depth), 1), k.monochrome);
    return rgba(printed(d.r, k.monochrome ? k.gain : k.red_gain, k), printed(d.g, k.monochrome ? k.gain : k.green_gain, k),
                printed(d.b, k.monochrome ? k.gain : k.blue_gain, k), p.a);
}
