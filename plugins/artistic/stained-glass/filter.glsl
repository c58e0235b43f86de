// Each cell of a grid has a seed, and each pixel belongs to the nearest seed, which makes a Voronoi diagram. A difference in
// color counts as distance too, as in the SLIC superpixels of Achanta and others, so the cuts follow the picture's outlines.
// Lengths are in cells.

vec2 seed_of(ivec2 cell, Params k)
{
    return cell + 0.15 + 0.7 * vec2(random_at(cell.x, cell.y, k.seed), random_at(cell.x, cell.y, ~k.seed));
}

/// The mean shift finds the color that prevails around the seed, where a plain mean would mix the two sides of an edge.
Pixel choose_color(Place at, Params k)
{
    vec2 seed = seed_of(ivec2(at.column, at.row), k);
    vec4 color = vec4(0);
    for (int round = 0; round < 3; ++round) {
        vec4 sum = vec4(0);
        for (int i = 0; i < 24; ++i) {
            vec2 place = seed + (0.04 + 0.04 * round) * sqrt(i) * vec2(cos(2.4 * i), sin(2.4 * i));
            vec4 other = lookup(k.input, place.x / k.across, place.y / k.down);
            vec3 difference = unpremultiply(other).rgb - color.rgb;
            sum += other / (round == 0 ? 1 : 1 + 60 * dot(difference, difference));
        }
        color = unpremultiply(sum);
    }
    return color;
}

/// The squared distance from a seed, and in y and z its gradient. The part of the color has a limit, so that only the
/// sixteen nearest seeds can win.
vec3 distance_from(ivec2 cell, vec2 place, vec3 color, mat2x3 slope, Params k)
{
    vec2 away = place - seed_of(cell, k);
    vec3 difference = color - fetch(k.colors, cell.x, cell.y).rgb;
    float limit = 1.4 * k.follow, likeness = 1 / (1 + 16 * dot(difference, difference));
    return vec3(dot(away, away) + limit * (1 - likeness), 2 * away + 32 * limit * likeness * likeness * (difference * slope));
}

/// Each piece has its own shade, and ripples that run in its own direction.
vec3 lit_glass(vec3 color, ivec2 cell, vec2 place, float border, Params k)
{
    vec2 away = place - seed_of(cell, k);
    float turn = 2 * PI * random_at(cell.x, cell.y, k.seed + 1), shade = random_at(cell.x, cell.y, k.seed + 2) - 0.5;
    float x = dot(away, vec2(cos(turn), sin(turn))), y = dot(away, vec2(-sin(turn), cos(turn)));
    float ripple = sin(13 * x + 2 * sin(5 * y + turn) + turn) + 0.5 * sin(31 * x + 3 * sin(7 * y));
    vec3 vivid = max(mix(vec3(gray(vec4(color, 1))), color, 1.7), 0);
    vivid *= 2.4 / (1 + 1.4 * min(max_rgb(vec4(vivid, 1)), 1));
    return vivid * (0.8 + 0.3 * smoothstep(0, 0.25, border) + 0.25 * shade + 0.25 * x + 0.03 * ripple);
}

vec3 color_at(Area soft, int dx, int dy) { return unpremultiply(sample(soft, dx, dy)).rgb; }

Pixel glaze(Area photo, Area soft, Place at, Params k)
{
    vec2 place = vec2(at.x, at.y) / k.piece;
    vec3 color = color_at(soft, 0, 0);
    mat2x3 slope = mat2x3(color_at(soft, 1, 0) - color_at(soft, -1, 0), color_at(soft, 0, 1) - color_at(soft, 0, -1)) * k.piece / 2;

    ivec2 corner = ivec2(floor(place - 1.5)), own = corner;
    vec3 distances[16], least = vec3(1e9);
    for (int i = 0; i < 16; ++i) {
        ivec2 cell = corner + ivec2(i % 4, i / 4);
        distances[i] = distance_from(cell, place, color, slope, k);
        own = distances[i].x < least.x ? cell : own;
        least = distances[i].x < least.x ? distances[i] : least;
    }
    // The gradient tells how far it is to the border, where another seed is as near. That holds only close to a border, so a
    // large margin counts extra.
    float border = 1;
    for (int i = 0; i < 16; ++i) {
        vec3 margin = distances[i] - least;
        border = min(border, margin.x > 0 ? margin.x / max(length(margin.yz), 1e-3) + 0.4 * margin.x * margin.x : 1);
    }

    vec3 plain = fetch(k.colors, own.x, own.y).rgb, glass = mix(plain, lit_glass(plain, own, place, border, k), k.glow);
    float half_width = 0.12 * k.lead, pixel = 1 / k.piece;
    vec2 span = clamp(border + vec2(-0.5, 0.5) * pixel, -half_width, half_width);
    float covered = (span.y - span.x) / pixel;
    vec3 strip = k.color.rgb + 0.1 * k.glow * smoothstep(half_width, 0, border) * k.color.a;
    return vec4(glass * (1 - covered * k.color.a) + strip * covered, 1) * sample(photo, 0, 0).a;
}
