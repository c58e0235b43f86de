// What the Interactive Shader Format gives to both stages of a shader.

uniform int PASSINDEX, FRAMEINDEX;
uniform vec2 RENDERSIZE;
uniform float TIME, TIMEDELTA;
uniform vec4 DATE;
uniform vec2 isf_FragNormCoord;

#define vv_FragNormCoord isf_FragNormCoord
#define isf_FragCoord floor(gl_FragCoord.xy)
#define isf_vertShaderInit()
#define vv_vertShaderInit()

#define IMG_NORM_PIXEL(image, place) textureLod(image, vec2(place), 0.0)
#define IMG_SIZE(image) vec2(textureSize(image, 0))
#define IMG_PIXEL(image, place) IMG_NORM_PIXEL(image, vec2(place) / IMG_SIZE(image))
#define IMG_THIS_NORM_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
#define IMG_THIS_PIXEL(image) IMG_NORM_PIXEL(image, isf_FragNormCoord)
