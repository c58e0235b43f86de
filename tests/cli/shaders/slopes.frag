#version 330
uniform sampler2D photo;
in vec2 uv;
out vec4 color;

void main()
{
    float ramp = 8.0 * uv.x * uv.x - 5.0 * uv.y;
    color = vec4(2.0 * dFdx(ramp), -4.0 * dFdy(ramp), fwidth(ramp) + textureOffset(photo, uv, ivec2(2, -1)).g / 2.0, 1);
}
