#version 330
// Uses much of the language, so that the result can be compared with OpenGL's.
uniform sampler2D photo;
uniform vec2 resolution;
uniform float amount = 0.75;
in vec2 uv;
out vec4 color;

struct Wave { vec2 direction; float weight[3]; };
const mat3 turn = mat3(0.6, 0.3, 0.1, 0.2, 0.7, 0.1, 0.1, 0.2, 0.9);
float calls = 0.0;

float height(Wave wave, vec2 p, out vec2 slope)
{
    calls += 1.0;
    float sum = 0.0;
    for (int i = 0; i < 5; ++i) {
        if (i == 1)
            continue;
        if (i > 3)
            break;
        sum += wave.weight[i % 3] * sin(dot(wave.direction, p) * float(i + 1));
    }
    slope = reflect(wave.direction, normalize(vec2(1, 2)));
    return sum;
}

void swap(inout vec3 c) { c.rb = c.br; }

void main()
{
    vec2 slope;
    float h = height(Wave(vec2(3, -2), float[](0.5, 0.25, 0.125)), uv, slope);
    vec3 c = texture(photo, uv + 0.01 * h * slope).rgb;
    ivec2 place = ivec2(gl_FragCoord.xy);
    switch ((place.x >> 3 ^ place.y / 8) & 3) {
    case 0: swap(c);
    case 1: c = turn * c; break;
    case 2: c = abs(inverse(turn) * c * transpose(turn)); break;
    default: c[place.x % 3] = mod(-h, 2.5) / 2.5;
    }
    uint bits = uint(place.x) * 2654435761u + uint(place.y);
    c = mix(c, texelFetch(photo, place.yx % textureSize(photo, 0), 0).rgb, bvec3(false, bits >> 31 == 1u, false));
    c += 0.1 * vec3(smoothstep(-1.0, 1.0, h), atan(slope.y, slope.x) / 4.0, length(cross(c, turn[1])));
    color = vec4(pow(amount * max(c, 0.0), vec3(0.9)) + 0.2 * gl_FragCoord.y / resolution.y * calls, 1);
}
