// Each pixel gathers the bright parts that lie between it and the light, as in Mitchell's "Volumetric Light Scattering as
// a Post-Process" (GPU Gems 3).

/// The way from the light to the pixel, in fractions of the shorter side.
vec2 from_light(Place at, Params k)
{
    return (vec2(at.u, at.v) - k.center) * vec2(at.width, at.height) / min(at.width, at.height);
}

Pixel lights(Pixel p, Place at, Params k)
{
    float bright = smoothstep(k.threshold, min(k.threshold + 0.4, 1), linear_to_srgb(luminance(p)));
    return clamp(mix(p, vec4(luminance(p)), 0.7), 0, 4) * p.a * bright * smoothstep(1.5 * k.radius, 0, length(from_light(at, k)));
}

/// Each round fills the gaps between the samples of the next, so four rounds of 5 make one even ray of 625.
Pixel spread(Pixel p, Place at, Params k)
{
    float stride = 0.6 / pow(5, k.round), total = 1;
    vec4 sum = p;
    for (int i = 1; i < 5; ++i) {
        vec2 place = mix(k.center, vec2(at.u, at.v), exp(-stride * i));
        float weight = exp(-k.fading * stride * i);
        sum += weight * lookup(k.rays, place.x, place.y);
        total += weight;
    }
    return sum / total;
}

/// Smooth noise from -1 to 1, with `count` random values around the circle.
float beams(float turn, int count, int seed)
{
    int before = int(turn * count), after = before + 1 < count ? before + 1 : 0;
    return 2 * mix(random_at(before, count, seed), random_at(after, count, seed), smoothstep(0, 1, fract(turn * count))) - 1;
}

Pixel shine(Pixel p, Pixel rays, Place at, Params k)
{
    vec2 away = from_light(at, k);
    float turn = fract(atan(away.y, away.x) / (2 * PI));
    float pattern = 0.9 * beams(turn, 37, k.seed) + 0.7 * beams(turn, 89, k.seed) + 0.35 * beams(turn, 211, k.seed);
    float beam = exp(2 * k.streaks * (pattern - 0.3) * smoothstep(0, 0.6 * k.radius, length(away)));
    vec3 light = k.amount * beam * k.color.a * k.color.rgb * max(rays.rgb, 0);
    // Light fills the room that is left below white, as a second exposure on film would.
    return vec4(p.rgb + max(1 - p.rgb, 0) * (1 - exp(-light)), p.a);
}
