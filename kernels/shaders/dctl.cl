// The words of DaVinci's Color Transform Language, in OpenCL C.

#define DEVICE_IS_OPENCL
#define __RESOLVE_VER_MAJOR__ 19
#define __RESOLVE_VER_MINOR__ 1
#define __DEVICE__
#define __CONSTANT__ __constant
#define __CONSTANTREF__ __constant
#define __PRIVATE__ __private
#define __TEXTURE__ DctlTexture
#define DEFINE_DCTL_ALPHA_MODE_STRAIGHT
#define DEFINE_DCTL_ALPHA_MODE_PREMULTIPLY

#define make_float2(x, y) ((float2)((float)(x), (float)(y)))
#define make_float3(x, y, z) ((float3)((float)(x), (float)(y), (float)(z)))
#define make_float4(x, y, z, w) ((float4)((float)(x), (float)(y), (float)(z), (float)(w)))
#define to_float2 make_float2
#define to_float3 make_float3
#define to_float4 make_float4
#define make_int2(x, y) ((int2)((int)(x), (int)(y)))
#define make_int3(x, y, z) ((int3)((int)(x), (int)(y), (int)(z)))
#define make_int4(x, y, z, w) ((int4)((int)(x), (int)(y), (int)(z), (int)(w)))

// These are functions, so that they still mean the header's when the author has a function of the plain name.
float _fabs(float x) { return pk_fabs(x); }
float _powf(float x, float y) { return pk_pow(x, y); }
float _sqrtf(float x) { return pk_sqrt(x); }
float _rsqrtf(float x) { return pk_rsqrt(x); }
float _cbrtf(float x) { return pk_cbrt(x); }
float _hypotf(float x, float y) { return pk_hypot(x, y); }
float _expf(float x) { return pk_exp(x); }
float _exp2f(float x) { return pk_exp2(x); }
float _exp10f(float x) { return pk_exp2(3.32192809f * x); }
float _log2f(float x) { return x > 0 ? pk_log2(x) : x == 0 ? -INFINITY : NAN; }
float _logf(float x) { return 0.69314718f * _log2f(x); }
float _log10f(float x) { return 0.30103f * _log2f(x); }
float _copysignf(float x, float y) { return pk_copysign(x, y); }
float _fmaxf(float x, float y) { return x > y || y != y ? x : y; }
float _fminf(float x, float y) { return x < y || y != y ? x : y; }
float _clampf(float x, float low, float high) { return pk_clamp(x, low, high); }
float _saturatef(float x) { return pk_clamp(x, 0.f, 1.f); }
float _floorf(float x) { return pk_floor(x); }
float _ceilf(float x) { return pk_ceil(x); }
float _truncf(float x) { return pk_trunc(x); }
float _round(float x) { return pk_round(x); }
float _fmod(float x, float y) { return pk_fmod(x, y); }
float _fdimf(float x, float y) { return pk_max(x - y, 0.f); }
float _fmaf(float x, float y, float z) { return x * y + z; }
float _fdivide(float x, float y) { return x / y; }
float _frecip(float x) { return 1 / x; }
float _sinf(float x) { return pk_sin(x); }
float _cosf(float x) { return pk_cos(x); }
float _tanf(float x) { return pk_tan(x); }
float _sinpif(float x) { return pk_sin_turns(x / 2); }
float _cospif(float x) { return pk_sin_turns(x / 2 + 0.25f); }
float _atan2f(float y, float x) { return pk_atan2(y, x); }
float _atanf(float x) { return pk_atan(x); }
float _asinf(float x) { return pk_atan2(x, pk_sqrt(1 - x * x)); }
float _acosf(float x) { return pk_atan2(pk_sqrt(1 - x * x), x); }
float _sinhf(float x) { return (pk_exp(x) - pk_exp(-x)) / 2; }
float _coshf(float x) { return (pk_exp(x) + pk_exp(-x)) / 2; }
float _tanhf(float x) { return 1 - 2 / (pk_exp(2 * x) + 1); }
float _asinhf(float x) { return pk_copysign(pk_log(pk_fabs(x) + pk_sqrt(x * x + 1)), x); }
float _acoshf(float x) { return pk_log(x + pk_sqrt(x * x - 1)); }
float _atanhf(float x) { return pk_log((1 + x) / (1 - x)) / 2; }
#define _clamp pk_clamp
#define _floor _floorf
#define _ceil _ceilf
#define _mix(a, b, t) pk_mix(a, b, (float)(t))
#define _frexp frexp
#define _ldexp ldexp
#define _lgammaf lgamma
#define _tgammaf tgamma
#define RAND(seed) random_at(seed, 0, 0)

/// One channel of the picture. The steps are the preview's pixels for each of the full-size picture's.
typedef struct { Picture picture; int channel; float x_step, y_step; } DctlTexture;

DctlTexture dctl_texture(Picture picture, int channel, float width, float height)
{
    const DctlTexture made = {picture, channel, picture.width / width, picture.height / height};
    return made;
}

float _tex2D(DctlTexture texture, int x, int y)
{
    const Pixel p = fetch(texture.picture, (int)((x + 0.5f) * texture.x_step), (int)((y + 0.5f) * texture.y_step));
    return texture.channel == 0 ? p.r : texture.channel == 1 ? p.g : texture.channel == 2 ? p.b : p.a;
}

float3 dctl_apply_lut(Lut lut, float r, float g, float b)
{
    const Pixel p = apply_lut(lut, rgba(r, g, b, 1));
    return make_float3(p.r, p.g, p.b);
}
#define APPLY_LUT(r, g, b, lut) dctl_apply_lut(lut, r, g, b)
