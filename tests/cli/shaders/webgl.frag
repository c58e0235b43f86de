precision mediump float;
varying vec2 textureCoordinate;
uniform sampler2D inputImageTexture;
uniform vec3 tintColor;
uniform float strength;
uniform vec2 lift;

void main()
{
    lowp vec4 c = texture2D(inputImageTexture, textureCoordinate);
    gl_FragColor = vec4(mix(c.rgb, tintColor, strength) + lift.x * lift.y, c.a);
}
