// Dark edges, uneven flow and grain are all changes in the density of the pigment, as in "Interactive watercolor rendering
// with temporal coherence and abstraction" by Bousseau, Kaplan, Thollot and Sillion (2006). A layer of the density d lets
// exp(-d) of the paper's light through.

#include "noise.glsl"

vec3 density_of(Pixel p) { return -log(mix(vec3(0.05), vec3(1), clamp(p.rgb, 0, 1))); }

/// The pigment that a wash leaves at a depth inside it: none outside, and the most just within its rim.
float wash(float depth, float softness, Params k)
{
    return smoothstep(-softness, softness, depth) * (1 + 1.3 * k.edges * pow(smoothstep(0.5, 0, depth), 4));
}

Pixel paint(Pixel p, Pixel shapes, Pixel around, Place at, Params k)
{
    vec2 pixel = vec2(at.x, at.y), place = pixel / k.brush;
    float tooth = max(k.side / 450, 1.5 * at.scale);
    float grain = k.grain * (noise_at(pixel / tooth, 1) * smoothstep(0.4, 1.6, tooth)
                             + 0.8 * noise_at(3 * pixel.yx / tooth, 2) * smoothstep(1.2, 4.8, tooth));
    float ragged = clouds(place / 4, k.seed + 1) + 0.7 * grain, pools = clouds(place / 22, k.seed + 2);
    // In some places the paper was still wet, and the washes have run together.
    float wet = k.wetness * smoothstep(0, 0.9, noise_at(place / 17, k.seed + 3));

    vec3 dry = density_of(shapes), spread = density_of(around), density = mix(dry, spread, wet);
    float tone = sqrt(dot(density, vec3(0.3, 0.5, 0.2)) + 1e-4);

    // The tones are built from layers of wash, one over the other.
    float layers = 6 * tone + 0.08 * ragged + 0.2 * k.wetness * pools, whole = max(round(layers), 2);
    float layered = (whole - 0.6 + wash(layers - whole, 0.02 + 0.48 * wet, k)) / 6;
    density *= mix(1, layered * layered / max(tone * tone, 0.08), 0.5);

    float rim = smoothstep(0, 0.35, dot(dry - spread, vec3(0.3, 0.5, 0.2))) * (1 - wet);
    density *= 1 + 0.6 * k.edges * rim + 0.45 * k.wetness * pools + 0.2 * grain;

    vec2 room = min(pixel, vec2(at.width, at.height) - pixel) / k.side;
    float inside = min(room.x, room.y) / max(k.margin / 100, 1e-6) - 1 + 0.18 * ragged + 0.3 * pools;
    density *= k.margin > 0 ? wash(inside, 0.02 + 0.4 * wet, k) : 1;

    // A painter leaves the lights bare and keeps the colors clean, so some of the gray is taken out.
    float gray_part = min(density.r, min(density.g, density.b));
    density = 1.35 * (density - gray_part) + gray_part * gray_part / (abs(gray_part) + 0.45) * 1.15;
    vec3 paper = vec3(1, 0.99, 0.965) * (0.985 - 0.025 * grain);
    return vec4(paper * exp(-k.pigment * max(density, 0)), p.a);
}
