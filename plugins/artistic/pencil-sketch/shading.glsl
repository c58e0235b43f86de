// Lays graphite on paper. Lengths here are in widths of the pencil, and each pattern has a mean of 1, so that it can fade
// out where it is too fine for the pixels without changing the tone.

/// Rows of parallel strokes. Each stroke has its own place and pressure, bends a little, and tapers at both ends.
float hatching(vec2 place, float angle, int seed)
{
    float along = dot(place, vec2(cos(angle), sin(angle))), across = dot(place, vec2(-sin(angle), cos(angle))) / 3;
    int row = int(floor(across));
    along = along / 70 + random_at(row, 0, seed);
    int stroke = int(floor(along));
    float done = fract(along), arch = 4 * done * (1 - done);
    float middle = 0.5 + (random_at(row, stroke, seed + 1) - 0.5) * (0.5 * done - 0.4 * arch);
    float pressure = 0.5 + random_at(row, stroke, seed + 2);
    return pressure * sqrt(arch) * smoothstep(0.36, 0, abs(fract(across) - middle)) / (0.36 * PI / 4);
}

/// Graphite sticks to the tops of the paper's fibers.
float tooth(vec2 place)
{
    vec2 p = mat2(1.2, 0.7, -0.7, 1.2) * place, share = fract(p);
    int x = int(floor(p.x)), y = int(floor(p.y));
    return 2 * mix(mix(random_at(x, y, 0), random_at(x + 1, y, 0), share.x),
                   mix(random_at(x, y + 1, 0), random_at(x + 1, y + 1, 0), share.x), share.y);
}

/// The density at one place: hatching for the tone and the color, crosshatching in the darkest parts, and the outline.
vec3 graphite(vec2 place, float dark, vec3 hue, vec3 line, Params k)
{
    float visible = smoothstep(0.05, 0.3, k.tip);
    float first = mix(1, (hatching(place, k.angle, 10) + hatching(1.4 * place, k.angle + 0.12, 20)) / 2, 0.85 * visible);
    float crossed = mix(1, hatching(place, k.angle + 1.1, 30), 0.7 * visible);
    float shade = k.shading * (2.8 * dark * dark * first + 4 * pow(max(dark - 0.4, 0), 1.5) * crossed);
    float grain = mix(1, tooth(place), 0.7 * smoothstep(0.5, 3, k.tip));
    grain *= mix(1, tooth(3.3 * place.yx), 0.8 * smoothstep(2, 8, k.tip));
    return grain * (shade + 2 * k.color * hue * mix(1, first, 0.7) + line);
}

Pixel draw(Pixel p, Pixel tones, Pixel outlines, Place at, Params k)
{
    // A drawing is mostly bare paper, so a dark photo is first brightened until its mean is a light gray.
    float mean = clamp(gray(unpremultiply(fetch(k.mean, 0, 0))), 0.1, 0.6);
    vec3 color = pow(clamp(tones.rgb, 0.001, 1), vec3(log(0.6) / log(mean)));
    float dark = max(0.88 - gray(vec4(color, 1)), 0) / 0.88;
    vec3 hue = max(max_rgb(vec4(color, 1)) - color, 0);
    vec3 line = (1 - 0.3 * k.color * color) * 22 * k.lines * max(outlines.r - 0.008, 0);

    // In a small preview, a pixel covers several strokes, and is the mean of a few samples.
    int count = int(k.samples);
    vec3 bare = vec3(0);
    for (int i = 0; i < count; ++i) {
        vec2 within = vec2((i + 0.5) / count, fract(0.5 + 0.382 * i));
        bare += exp(-graphite((vec2(at.column, at.row) + within) / k.tip, dark, hue, line, k)) / count;
    }
    return vec4(k.paper.rgb * mix(vec3(0.1, 0.1, 0.115), vec3(1), bare), p.a);
}
