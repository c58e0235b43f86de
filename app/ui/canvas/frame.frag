#version 130
// Draws a frame, or the difference between two. The result has premultiplied alpha.

struct Layer {
    mat3 to_texture; // from gl_FragCoord
    bool blue_first;
};

uniform sampler2D first_texture, second_texture;
uniform Layer first, second;
uniform bool compares, dithers;

vec4 pixel_of(sampler2D pixels, Layer layer)
{
    vec3 mapped = layer.to_texture * vec3(gl_FragCoord.xy, 1);
    vec2 place = mapped.xy / mapped.z;
    vec4 color = textureLod(pixels, place, 0);
    bool is_inside = mapped.z > 0 && place == clamp(place, 0, 1);
    return is_inside ? vec4((layer.blue_first ? color.bgr : color.rgb) * color.a, color.a) : vec4(0);
}

void main()
{
    vec4 color = pixel_of(first_texture, first);
    if (compares)
        color = vec4(abs(color.rgb - pixel_of(second_texture, second).rgb), 1);
    // Jimenez's interleaved gradient noise, a little less than one level wide, so that an exact level stays as it is.
    float noise = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    // The rounding is done here, since a card's own may be off by a part of a level.
    gl_FragColor = dithers ? vec4(floor(color.rgb * 255 + 0.5 + 0.9 * noise * color.a) / 255, color.a) : color;
}
