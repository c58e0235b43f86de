// A plain enlargement leaves edges soft and stepped. So they are smoothed along their length and steepened across it.
// `unit` is the width of an original pixel.

/// Alpha counts too, or black lettering on a transparent ground would have no edges.
float level(Area large, int x, int y) { return gray(sample(large, x, y)) + sample(large, x, y).a; }

/// The structure tensor of one square of original pixels: the cosine and sine parts of twice the gradient's angle, and
/// their length.
vec3 structure(Area large, int x, int y)
{
    float falling = level(large, x, y) - level(large, 0, 0);
    float rising = level(large, x, 0) - level(large, 0, y);
    vec2 gradient = vec2(falling + rising, falling - rising) * sign(vec2(x, y));
    return vec3(gradient.x * gradient.x - gradient.y * gradient.y, 2 * gradient.x * gradient.y, dot(gradient, gradient));
}

vec4 beside(Area large, vec2 offset) { return sample_smooth(large, offset.x, offset.y); }

Pixel follow_edges(Area large, Place at, Params k)
{
    int d = int(k.unit + 0.5);
    vec3 tensor = structure(large, d, d) + structure(large, -d, d) + structure(large, d, -d) + structure(large, -d, -d);
    // Texture has no one direction, and is left alone.
    float angle = atan(tensor.y, tensor.x) / 2, edge = k.strength * length(tensor.xy) / (tensor.z + 0.005);
    vec2 across = 0.85 * k.unit * vec2(cos(angle), sin(angle)), along = 0.8 * vec2(-across.y, across.x);

    vec4 smoothed = mix(sample(large, 0, 0), (beside(large, along) + beside(large, -along)) / 2, 0.5 * edge);
    vec4 from = beside(large, -across), slope = beside(large, across) - from;
    float share = clamp(dot(smoothed - from, slope) / (dot(slope, slope) + 1e-6), 0, 1);
    return smoothed + 1.5 * k.crispness * edge * (smoothstep(0, 1, share) - share) * slope;
}

// The result, made small again, should be the original. What is missing from that is added back, which is the
// back-projection of Irani and Peleg (1991). Adding more than the whole of it stands in for further rounds.

Pixel subtract(Pixel original, Pixel small, Place at, Params k) { return original - small; }

Pixel restore(Pixel large, Pixel missing, Place at, Params k) { return large + 1.7 * k.strength * missing; }
