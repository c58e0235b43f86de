void mainImage(out vec4 fragColor, in vec2 fragCoord)
{
    vec2 uv = fragCoord / iResolution.xy;
    fragColor = vec4(uv.y < iMouse.y / iResolution.y ? 1 : 0, iTime / 10., texture(iChannel0, uv + vec2(0.5, 0)).b, 0);
}
