// OpenCL's math under its usual names, in forms that a CPU compiler can run across sixteen pixels at once: a call into
// the driver's library would keep the whole loop scalar. They also take any mix of int and float, where OpenCL's own
// are ambiguous. Vectors go to the driver's versions.

// PK_PLAIN is defined when a driver's compiler has crashed on the program in its usual form.
#ifdef PK_PLAIN
#define PK_INLINE static __attribute__((noinline))
#else
#define PK_INLINE static inline __attribute__((always_inline))
#endif
#define PK_OVERLOAD PK_INLINE __attribute__((overloadable))

// PK_LEAN is defined when the driver has been told to skip its declarations of OpenCL's functions, which take longer to
// read than most programs take to compile. The few that the engine calls are then declared with this macro. A program
// that calls another does not compile, and is built again in the usual way.
#ifdef PK_LEAN
#define PK_BUILTIN(declaration) __attribute__((overloadable, const)) declaration;
#else
#define PK_BUILTIN(declaration)
#endif

#define PI 3.14159265358979f

#if PK_CPU && !defined(PK_PLAIN)
PK_OVERLOAD float pk_fabs(float x) { return __builtin_fabsf(x); }
PK_OVERLOAD float pk_floor(float x) { return __builtin_floorf(x); }
PK_OVERLOAD float pk_sqrt(float x) { return __builtin_sqrtf(x); }
PK_OVERLOAD float pk_min(float a, float b) { return a < b ? a : b; }
PK_OVERLOAD float pk_max(float a, float b) { return a > b ? a : b; }

PK_OVERLOAD float pk_log2(float x)
{
    // x = m × 2^e with m near 1, and log m = 2 artanh((m - 1) / (m + 1)).
    const int e = (as_int(x) - 0x3f3504f3) >> 23;
    const float m = as_float(as_int(x) - e * 0x800000), t = (m - 1) / (m + 1), s = t * t;
    return e + t * (2.88539008f + s * (0.96179885f + s * (0.57671438f + s * 0.43173588f)));
}

PK_OVERLOAD float pk_exp2(float x)
{
    x = pk_min(pk_max(x, -126.f), 127.f);
    const float n = pk_floor(x + 0.5f), f = x - n;
    const float rest = 0.69314698f + f * (0.24022242f + f * (0.05550734f + f * (0.00967151f + f * 0.00132647f)));
    return as_float(((int)n + 127) << 23) * (1 + f * rest);
}
#else
PK_OVERLOAD float pk_fabs(float x) { return fabs(x); }
PK_OVERLOAD float pk_floor(float x) { return floor(x); }
PK_OVERLOAD float pk_sqrt(float x) { return sqrt(x); }
PK_OVERLOAD float pk_min(float a, float b) { return fmin(a, b); }
PK_OVERLOAD float pk_max(float a, float b) { return fmax(a, b); }
PK_OVERLOAD float pk_log2(float x) { return native_log2(fmax(x, FLT_MIN)); }
PK_OVERLOAD float pk_exp2(float x) { return native_exp2(fmin(x, 127.f)); }
#endif

PK_OVERLOAD int pk_min(int a, int b) { return a < b ? a : b; }
PK_OVERLOAD int pk_max(int a, int b) { return a > b ? a : b; }
PK_OVERLOAD uint pk_min(uint a, uint b) { return a < b ? a : b; }
PK_OVERLOAD uint pk_max(uint a, uint b) { return a > b ? a : b; }
PK_OVERLOAD int pk_clamp(int x, int low, int high) { return pk_min(pk_max(x, low), high); }
PK_OVERLOAD float pk_clamp(float x, float low, float high) { return pk_min(pk_max(x, low), high); }
PK_OVERLOAD int pk_abs(int x) { return x < 0 ? -x : x; }
PK_OVERLOAD float pk_abs(float x) { return pk_fabs(x); }

PK_OVERLOAD float pk_copysign(float size, float sign)
{
    return as_float((as_uint(size) & 0x7fffffffu) | (as_uint(sign) & 0x80000000u));
}

/// x ^ y, mirrored for negative x.
PK_INLINE float power(float x, float y)
{
    const float size = pk_fabs(x), result = pk_copysign(pk_exp2(y * pk_log2(size)), x);
    return size > 0 ? result : 0;
}

/// Matches C's pow() for an integer y. Where C gives NaN, for negative x, this gives -pow(-x, y).
PK_OVERLOAD float pk_pow(float x, float y)
{
    const float result = power(pk_floor(y / 2) == y / 2 ? pk_fabs(x) : x, y);
    return y == 0 ? 1 : result;
}

PK_OVERLOAD float pk_sign(float x) { return x > 0 ? 1.f : x < 0 ? -1.f : 0.f; }
PK_OVERLOAD float pk_ceil(float x) { return -pk_floor(-x); }
PK_OVERLOAD float pk_trunc(float x) { return pk_copysign(pk_floor(pk_fabs(x)), x); }
PK_OVERLOAD float pk_round(float x) { return pk_trunc(x + pk_copysign(0.49999997f, x)); }
PK_OVERLOAD float pk_fract(float x) { return x - pk_floor(x); }
PK_OVERLOAD float pk_fmod(float x, float y) { return x - y * pk_trunc(x / y); }
PK_OVERLOAD float pk_rsqrt(float x) { return 1 / pk_sqrt(x); }
PK_OVERLOAD float pk_cbrt(float x) { return power(x, 1.f / 3); }
PK_OVERLOAD float pk_hypot(float x, float y) { return pk_sqrt(x * x + y * y); }
PK_OVERLOAD float pk_exp(float x) { return pk_exp2(x * 1.44269504f); }
PK_OVERLOAD float pk_log(float x) { return pk_log2(x) * 0.69314718f; }
PK_OVERLOAD float pk_mix(float a, float b, float t) { return a + (b - a) * t; }
PK_OVERLOAD float pk_step(float edge, float x) { return x < edge ? 0.f : 1.f; }

/// A hard step if `from` equals `to`, and a falling curve if `from` is greater.
PK_OVERLOAD float pk_smoothstep(float from, float to, float x)
{
    const float t = pk_clamp((x - from) * (1 / (pk_fabs(to - from) < 1e-20f ? 1e-20f : to - from)), 0.f, 1.f);
    return t * t * (3 - 2 * t);
}

/// sin(2 pi turns), by a Taylor series after reducing the angle to a quarter turn by symmetry.
PK_INLINE float pk_sin_turns(float turns)
{
    const float t = turns - pk_floor(turns + 0.5f);
    const float x = 2 * PI * pk_copysign(pk_min(pk_fabs(t), 0.5f - pk_fabs(t)), t), s = x * x;
    return x * (1 + s * (-1.f / 6 + s * (1.f / 120 + s * (-1.f / 5040 + s * (1.f / 362880 - s * (1.f / 39916800))))));
}

PK_OVERLOAD float pk_sin(float x) { return pk_sin_turns(x * (0.5f / PI)); }
PK_OVERLOAD float pk_cos(float x) { return pk_sin_turns(0.25f - pk_fabs(x) * (0.5f / PI)); }
PK_OVERLOAD float pk_tan(float x) { return pk_sin(x) / pk_cos(x); }

PK_OVERLOAD float pk_atan2(float y, float x)
{
    // Reduce the angle to the first octant, and then to within a sixteenth of a turn of 0, where a short series is
    // enough.
    const float small = pk_min(pk_fabs(x), pk_fabs(y)), large = pk_max(pk_max(pk_fabs(x), pk_fabs(y)), FLT_MIN);
    const bool steep = small > 0.41421356f * large;
    const float t = (steep ? small - large : small) / (steep ? small + large : large), s = t * t;
    float angle = t * (1 + s * (-1.f / 3 + s * (1.f / 5 + s * (-1.f / 7 + s * (1.f / 9 + s * (-1.f / 11 + s / 15))))));
    angle += steep ? PI / 4 : 0;
    angle = pk_fabs(y) > pk_fabs(x) ? PI / 2 - angle : angle;
    return pk_copysign(x < 0 ? PI - angle : angle, y);
}

PK_OVERLOAD float pk_atan(float x) { return pk_atan2(x, 1.f); }

// When compiled as C++ (filter.hpp), there are no vector types, and the usual names are functions instead of macros.
#ifdef __cplusplus
#define PK_FOR_VECTORS(define, name, own)
#else
#define PK_FOR_VECTORS(define, name, own) define(float2, name, own) define(float3, name, own) define(float4, name, own)
#endif
#define PK_VECTOR_1(V, name, own) PK_BUILTIN(V name(V)) PK_OVERLOAD V own(V a) { return name(a); }
#define PK_VECTOR_2(V, name, own)                                                                                      \
    PK_BUILTIN(V name(V, V)) PK_OVERLOAD V own(V a, V b) { return name(a, b); }                                        \
    PK_OVERLOAD V own(V a, float b) { return name(a, (V)(b)); }
#define PK_VECTOR_3(V, name, own)                                                                                      \
    PK_BUILTIN(V name(V, V, V)) PK_OVERLOAD V own(V a, V b, V c) { return name(a, b, c); }                             \
    PK_OVERLOAD V own(V a, float b, float c) { return name(a, (V)(b), (V)(c)); }                                       \
    PK_OVERLOAD V own(V a, V b, float c) { return name(a, b, (V)(c)); }
#define PK_SCALAR_2(own, A, B) PK_OVERLOAD float own(A a, B b) { return own((float)a, (float)b); }
#define PK_SCALAR_3(own, A, B, C) PK_OVERLOAD float own(A a, B b, C c) { return own((float)a, (float)b, (float)c); }

#define PK_FORMS_1(name, own)                                                                                          \
    PK_FOR_VECTORS(PK_VECTOR_1, name, own) PK_OVERLOAD float own(int a) { return own((float)a); }
#define PK_FORMS_2(name, own)                                                                                          \
    PK_FOR_VECTORS(PK_VECTOR_2, name, own) PK_SCALAR_2(own, int, float) PK_SCALAR_2(own, float, int)
#define PK_FORMS_3(name, own)                                                                                          \
    PK_FOR_VECTORS(PK_VECTOR_3, name, own)                                                                             \
    PK_SCALAR_3(own, float, float, int) PK_SCALAR_3(own, float, int, float) PK_SCALAR_3(own, float, int, int)          \
    PK_SCALAR_3(own, int, float, float) PK_SCALAR_3(own, int, float, int) PK_SCALAR_3(own, int, int, float)

PK_FORMS_1(fabs, pk_fabs) PK_FORMS_1(floor, pk_floor) PK_FORMS_1(ceil, pk_ceil) PK_FORMS_1(trunc, pk_trunc)
PK_FORMS_1(round, pk_round) PK_FORMS_1(sign, pk_sign) PK_FORMS_1(sqrt, pk_sqrt) PK_FORMS_1(rsqrt, pk_rsqrt)
PK_FORMS_1(cbrt, pk_cbrt) PK_FORMS_1(exp, pk_exp) PK_FORMS_1(exp2, pk_exp2) PK_FORMS_1(log, pk_log)
PK_FORMS_1(log2, pk_log2) PK_FORMS_1(sin, pk_sin) PK_FORMS_1(cos, pk_cos) PK_FORMS_1(tan, pk_tan)
PK_FORMS_1(atan, pk_atan)
PK_FORMS_2(min, pk_min) PK_FORMS_2(max, pk_max) PK_FORMS_2(pow, pk_pow) PK_FORMS_2(fmod, pk_fmod)
PK_FORMS_2(hypot, pk_hypot) PK_FORMS_2(atan2, pk_atan2) PK_FORMS_2(step, pk_step) PK_FORMS_2(copysign, pk_copysign)
PK_SCALAR_2(pk_pow, int, int) PK_SCALAR_2(pk_hypot, int, int) PK_SCALAR_2(pk_atan2, int, int)
PK_FORMS_3(clamp, pk_clamp) PK_FORMS_3(mix, pk_mix) PK_FORMS_3(smoothstep, pk_smoothstep)

#ifndef __cplusplus
PK_VECTOR_2(int2, min, pk_min) PK_VECTOR_2(int2, max, pk_max) PK_VECTOR_3(int2, clamp, pk_clamp)

// Some drivers define these names as macros of their own.
#undef abs
#undef atan
#undef atan2
#undef cbrt
#undef ceil
#undef clamp
#undef copysign
#undef cos
#undef exp
#undef exp2
#undef fabs
#undef floor
#undef fmax
#undef fmin
#undef fmod
#undef fract
#undef hypot
#undef log
#undef log2
#undef max
#undef min
#undef mix
#undef pow
#undef round
#undef rsqrt
#undef sign
#undef sin
#undef smoothstep
#undef sqrt
#undef step
#undef tan
#undef trunc

#define abs(x) pk_abs(x)
#define atan(x) pk_atan(x)
#define atan2(a, b) pk_atan2(a, b)
#define cbrt(x) pk_cbrt(x)
#define ceil(x) pk_ceil(x)
#define clamp(a, b, c) pk_clamp(a, b, c)
#define copysign(a, b) pk_copysign(a, b)
#define cos(x) pk_cos(x)
#define exp(x) pk_exp(x)
#define exp2(x) pk_exp2(x)
#define fabs(x) pk_fabs(x)
#define floor(x) pk_floor(x)
#define fmax(a, b) pk_max(a, b)
#define fmin(a, b) pk_min(a, b)
#define fmod(a, b) pk_fmod(a, b)
#define fract(x) pk_fract(x)
#define hypot(a, b) pk_hypot(a, b)
#define log(x) pk_log(x)
#define log2(x) pk_log2(x)
#define max(a, b) pk_max(a, b)
#define min(a, b) pk_min(a, b)
#define mix(a, b, c) pk_mix(a, b, c)
#define pow(a, b) pk_pow(a, b)
#define round(x) pk_round(x)
#define rsqrt(x) pk_rsqrt(x)
#define sign(x) pk_sign(x)
#define sin(x) pk_sin(x)
#define smoothstep(a, b, c) pk_smoothstep(a, b, c)
#define sqrt(x) pk_sqrt(x)
#define step(a, b) pk_step(a, b)
#define tan(x) pk_tan(x)
#define trunc(x) pk_trunc(x)
#endif
