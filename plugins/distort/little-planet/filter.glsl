// The photo is taken as the inside of a sphere, and drawn in the stereographic projection: what lies at the angle θ from
// straight down lands at the distance tan(θ / 2) from the center, so the horizon is a circle of radius 1. An ordinary
// photo spans far less than a sphere, so `height` can draw its rings closer to the horizon.

/// Fades the photo's right end into its left end. The planet then leaves the right end out.
Pixel blend_ends(Pixel p, Place at, Params k)
{
    Pixel other_end = fetch(k.input, at.column + int(round((1 - k.overlap) * at.width)), at.row);
    return mix(other_end, p, smoothstep(0, k.overlap, at.u));
}

Point planet(Place at, Params k)
{
    vec2 size = vec2(at.width, at.height), p = vec2(at.x, at.y) - size / 2;
    float radius = length(p) / (k.size / 200 * k.side);
    float outward = atan(radius * pow((1 + radius) / 2, 2 / k.height - 2)) * 2 / PI;
    float around = fract((atan(p.x, -p.y) - k.angle) / (2 * PI) + 0.5);
    vec2 sphere = k.tunnel != 0 ? vec2(1 - around, outward) : vec2(around, 1 - outward);

    float u = k.join == JOIN_MIRROR ? 1 - abs(2 * fract(sphere.x - 0.25) - 1) : sphere.x * (1 - k.overlap);
    // This curve keeps the top and the bottom, and takes the sphere's equator to the photo's horizon.
    float v = sphere.y * k.horizon / mix(100 - k.horizon, k.horizon, sphere.y);
    return vec2(u, v) * size;
}
