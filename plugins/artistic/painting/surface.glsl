// What the paint looks like from close by, at the picture's full size.

/// If the center lies on a slope between two opposite neighbors, this moves it toward the one that it resembles more.
void steepen(Area paint, int dx, int dy, float gain, inout vec4 change, inout float total)
{
    vec4 from = sample(paint, -dx, -dy), slope = sample(paint, dx, dy) - from;
    float contrast = dot(slope, slope) + 1e-6;
    float share = clamp(dot(sample(paint, 0, 0) - from, slope) / contrast, 0, 1);
    change += contrast * (clamp(0.5 + gain * (share - 0.5), 0, 1) - share) * slope;
    total += contrast;
}

/// The strokes were blurred to hide their pixels, and then enlarged. This makes their edges sharp again.
Pixel crisp(Area paint, Place at, Params k)
{
    int straight = int(k.blur), slant = int(0.71 * k.blur + 0.5);
    float gain = 1 + k.sharpness * clamp(k.shrink * at.scale - 1, 0, 5), total = 0.001;
    vec4 change = vec4(0);
    steepen(paint, straight, 0, gain, change, total);
    steepen(paint, 0, straight, gain, change, total);
    steepen(paint, slant, slant, gain, change, total);
    steepen(paint, slant, -slant, gain, change, total);
    return sample(paint, 0, 0) + change / total;
}

/// Smooth noise from -0.5 to 0.5 along a line. Each cell has its own.
float ridges(float x, ivec2 cell)
{
    int before = int(floor(x)), seed = cell.y;
    return mix(random_at(before, cell.x, seed), random_at(before + 1, cell.x, seed), smoothstep(0, 1, fract(x))) - 0.5;
}

/// The tracks of the stroke that belongs to one corner of a grid. They fade out toward the neighboring corners.
float stroke(vec2 place, vec2 corner, vec2 normal, vec3 visible)
{
    vec2 offset = place - corner, fade = smoothstep(1, 0, abs(offset));
    ivec2 cell = ivec2(corner);
    // Tracks are alike on both sides of the stroke's middle, since the normal may point either way.
    float across = abs(dot(offset, normal + 0.3 * (random_at(cell.x, cell.y, 1) - 0.5) * vec2(-normal.y, normal.x)));
    vec3 tracks = vec3(ridges(7 * across, cell), ridges(23 * across + 20, cell), 0.7 * ridges(80 * across + 60, cell));
    return sqrt(fade.x * fade.y) * dot(visible, tracks);
}

Pixel brush_marks(Pixel p, Pixel paint, Pixel tensor, Place at, Params k)
{
    // Where the picture has no direction of its own, the hand moves on a slant.
    float angle = atan(tensor.y + 0.02, tensor.x - 0.01) / 2, spacing = 2.5 * k.brush;
    vec2 normal = vec2(cos(angle), sin(angle));
    vec2 place = vec2(at.x, at.y) / spacing, corner = floor(place);
    vec3 visible = smoothstep(0.4, 1.5, spacing / vec3(7, 23, 80));
    float marks = stroke(place, corner, normal, visible) + stroke(place, corner + vec2(1, 0), normal, visible)
                  + stroke(place, corner + vec2(0, 1), normal, visible) + stroke(place, corner + 1, normal, visible);
    return vec4(paint.rgb + 0.2 * k.relief * marks * (0.25 + 0.6 * paint.rgb), p.a);
}
