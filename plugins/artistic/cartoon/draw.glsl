// The lines and the steps of brightness are cut out of smooth pictures at full size, so they are sharp at any size.

/// How much a picture's brightness changes from one pixel to the next.
float slope(Area picture)
{
    vec4 across = sample(picture, 1, 0) - sample(picture, -1, 0), down = sample(picture, 0, 1) - sample(picture, 0, -1);
    return length(vec2(gray(across), gray(down))) / 2;
}

/// The share of a pixel in which a value with that slope is above 0.
float coverage(float value, float slope) { return clamp(0.5 + value / (slope + 1e-6), 0, 1); }

Pixel draw(Area photo, Area colors, Area ink, Place at, Params k)
{
    // Black lines darken a picture, so the colors between them are lightened.
    vec4 color = sample(colors, 0, 0);
    color *= 1.6 / (1 + 0.6 * clamp(max_rgb(color), 0, 1));
    float tone = gray(color), steps = tone * k.shades;
    // Where the tone hardly changes, as in a clear sky, a hard step would follow the noise. So steps have a least width.
    float stepped = (floor(steps) + coverage(fract(steps) - 0.5, clamp(slope(colors) * k.shades, 0.05, 1))) / k.shades;
    float shade = mix(tone, stepped, 0.8), vividness = k.saturation * min(shade / max(tone, 1e-3), 1);
    vec3 paint = k.fill != 0 ? shade + vividness * (color.rgb - tone) : vec3(1);
    float line = coverage(sample(ink, 0, 0).r - k.level, max(slope(ink), 0.1 * k.level)) * min(20 * k.lines, 1);
    return vec4(max(paint, 0) * (1 - line), sample(photo, 0, 0).a);
}
