// Measures the picture's light in a small table.

Pixel brightness(Place at, Params k)
{
    Pixel p = lookup(k.input, at.u, at.v);
    return vec4(max(gray(p), 0), p.a, 0, 0);
}

/// The mean brightness of what is visible.
float level_of(Pixel sums) { return sums.x / max(sums.y, 1e-4) + 0.02; }

/// In x the gain that evens out the light, and in y the brightness after that gain.
Pixel guide(Pixel fine, Pixel broad, Place at, Params k)
{
    float gain = mix(1, level_of(fetch(k.mean, 0, 0)) / level_of(broad), k.even);
    return vec4(gain, gain * fine.x, 0, 0);
}
