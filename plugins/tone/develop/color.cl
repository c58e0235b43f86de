// From the sensor's levels to linear light in the picture's space.

Pixel balance(Pixel p, Place at, Params k)
{
    p = scale_rgb(offset_rgb(p, -k.black), 1 / (1 - k.black));
    return rgba(p.r * k.red_gain, p.g, p.b * k.blue_gain, 1);
}

Pixel as_measured(Pixel p, Place at, Params k)
{
    return rgba(k.m0 * p.r + k.m1 * p.g + k.m2 * p.b, k.m3 * p.r + k.m4 * p.g + k.m5 * p.b, k.m6 * p.r + k.m7 * p.g + k.m8 * p.b, 1);
}

/// A channel that the sensor has clipped is taken to be at least as bright as the mean of the others. With two clipped,
/// the hue is unknown, so the pixel turns white as the third rises.
Pixel with_highlights(Pixel p, Params k)
{
    const Pixel clipped = rgba(smoothstep(0.85f, 0.97f, p.r / k.red_gain), smoothstep(0.85f, 0.97f, p.g),
                               smoothstep(0.85f, 0.97f, p.b / k.blue_gain), 1);
    const Pixel raised = rgba(p.r + clipped.r * max((p.g + p.b) / 2 - p.r, 0), p.g + clipped.g * max((p.r + p.b) / 2 - p.g, 0),
                              p.b + clipped.b * max((p.r + p.g) / 2 - p.b, 0), 1);
    const float second = clipped.r + clipped.g + clipped.b - max_rgb(clipped) - min_rgb(clipped);
    const float lowest_limit = min(min(k.red_gain, k.blue_gain), 1), white = max_rgb(raised);
    return mix_rgb(raised, rgba(white, white, white, 1), second * smoothstep(0.45f, 0.95f, min_rgb(p) / lowest_limit));
}

// Detail is handled in square roots of light, where the noise of photons is equally strong in all tones. The offset keeps
// the root's slope finite at black.

float root(float v) { return copysign(sqrt(fabs(v) + 0.0009f) - 0.03f, v); }
float squared(float v) { return v * (fabs(v) + 0.06f); }

/// Gives brightness, and red and blue minus green.
Pixel to_opponent(Pixel p, Place at, Params k)
{
    const float x = at.x - at.width / 2, y = at.y - at.height / 2;
    const float r2 = 4 * (x * x + y * y) / (at.width * at.width + at.height * at.height);
    const float falloff = max(1 + r2 * (k.falloff1 + r2 * (k.falloff2 + r2 * k.falloff3)), 0.1f);
    p = scale_rgb(as_measured(with_highlights(p, k), at, k), k.gain / falloff);
    const float r = root(p.r), g = root(p.g), b = root(p.b);
    return rgba(0.3f * r + 0.55f * g + 0.15f * b, r - g, b - g, 1);
}

Pixel to_light(Pixel p, Place at, Params k)
{
    const float g = p.r - 0.3f * p.g - 0.15f * p.b;
    return rgba(squared(g + p.g), squared(g), squared(g + p.b), 1);
}
