#include "noise.glsl"

/// Wet paint does not keep to the drawing.
Pixel wobble(Pixel p, Place at, Params k)
{
    vec2 place = vec2(at.x, at.y) / (3 * k.radius);
    vec2 offset = 0.6 * k.wetness * k.radius * vec2(clouds(place, k.seed), clouds(place + 100, k.seed));
    return lookup(k.photo, at.u + offset.x / at.width, at.v + offset.y / at.height);
}
