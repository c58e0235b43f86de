void mainImage(out vec4 color, in vec2 place)
{
    vec2 uv = place / iResolution.xy;
    color = texture(iChannel0, uv + vec2(0.03 * sin(12.0 * uv.y + iTime), 0.0));
}
