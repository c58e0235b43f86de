// What Shadertoy gives to a shader.

uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iChannelTime[4], iSampleRate;
uniform int iFrame;
uniform vec4 iMouse, iDate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 pk_color;

#define HW_PERFORMANCE 1
// Older shaders use these names.
#define iGlobalTime iTime
#define texture2D texture
#define texture2DLodEXT textureLod
