// The common start of every schedule. Before this file, plan/codegen.cpp has generated these for the stage:
//   PK_ARGUMENTS     the kernel's arguments, including `region` (left, top, right, bottom; the last two exclusive) and
//                    `constants`, which starts with the schedule's own values
//   PK_NAMES         the names of those arguments
//   PkStage          the pictures `out`, `in0`, `in1`... and each function's Params; PK_STAGE initializes it
//   pk_finish()      the epilogue, which applies the stage's fused functions to a pixel that the schedule computed
//   PK_IN, PK_OUT    the formats of `in0` and `out`
//   PK_OPAQUE        on a GPU, whether `in0` is known to be opaque
//   PK_FUSED         the number of functions that follow the stage's first node
// On an NVIDIA device, the build options define PK_NVIDIA as its compute capability, such as 90.
//
// Each schedule has one host function in plan/schedules or plan/blocks, which defines its other macros, packs its
// constants and sets its number of work-items. If a work-item handles a block of pixels, the block is PK_RUN wide and
// PK_ROWS high.

// A schedule is written as `PK_MAIN { … }`.
#if PK_CPU
// On a CPU, a work-group is a single work-item, and its work is a function that the kernel only calls. That keeps the
// function away from the passes with which PoCL turns a kernel into loops, one of which often crashes in PoCL 6. PoCL
// still inlines a function that uses the real work-item functions, or asks for wider vectors than the processor has.
// The function is not static, because PoCL 3.1 crashes in a static function that calls printf.
#ifdef __AVX512F__
#define PK_WIDEST __attribute__((min_vector_width(512)))
#else
#define PK_WIDEST
#endif
#define PK_WORK PK_WIDEST __attribute__((noinline)) void pk_work(PK_ARGUMENTS, size_t pk_x, size_t pk_y)
PK_WORK;
PK_BUILTIN(size_t get_global_id(uint))
kernel PK_WIDEST __attribute__((reqd_work_group_size(1, 1, 1))) void pk_main(PK_ARGUMENTS)
{
    pk_work(PK_NAMES, get_global_id(0), get_global_id(1));
}
#define PK_MAIN PK_WORK
#undef get_global_id
#undef get_group_id
#define get_global_id(axis) ((axis) ? pk_y : pk_x)
#define get_group_id get_global_id
#define get_local_id(axis) 0
#define get_local_size(axis) 1
#define PK_LOCAL
#define PK_BARRIER
#else
#define PK_MAIN kernel void pk_main(PK_ARGUMENTS)
#define PK_LOCAL local
#define PK_BARRIER barrier(CLK_LOCAL_MEM_FENCE)
#endif

#if PK_IN == PK_BITS8
typedef uchar PkChannel;
typedef uchar4 PkStored;
#elif PK_IN == PK_BITS16
typedef ushort PkChannel;
typedef ushort4 PkStored;
#else
typedef float PkChannel;
typedef float4 PkStored;
#endif

// pk_premultiplied() prepares a raw pixel of `in0` for a weighted sum: with PK_PREMULTIPLIES, it multiplies the colors
// by alpha.
#define PK_PER_LEVEL (PK_IN == PK_BITS8 ? 1.f / 255 : PK_IN == PK_BITS16 ? 1.f / 65535 : 1)
#if PK_PREMULTIPLIES
PK_INLINE float4 pk_premultiplied(float4 raw) { return (float4)(raw.xyz * (raw.w * PK_PER_LEVEL), raw.w); }
PK_INLINE float16 pk_taken_quad(float16 raw)
{
    float16 taken = raw * (raw.s33337777bbbbffff * PK_PER_LEVEL);
    taken.s37bf = raw.s37bf;
    return taken;
}
#else
#define pk_premultiplied(raw) (raw)
#define pk_taken_quad(raw) (raw)
#endif

/// For a weighted mean of pixels that all lie inside `in0`. If its alpha is known, the compiler drops all work on it.
PK_INLINE float4 pk_with_known_alpha(float4 mean)
{
    return (float4)(mean.xyz, !PK_OPAQUE ? mean.w : PK_IN == PK_BITS8 ? 255 : PK_IN == PK_BITS16 ? 65535 : 1);
}

#if PK_CPU
/// Runs the epilogue on a run of raw pixels in the format of `in0`, and stores them.
PK_INLINE void pk_finish_run(PkStage stage, const float *raw, int x, int y, int count)
{
    int i = 0;
    // With no epilogue, whole vectors can be stored without separating the channels.
    for (; PK_FUSED == 0 && PK_IN != PK_GRAY && i + 4 <= count; i += 4) {
        const float in_range = PK_IN == PK_BITS8 ? 255 : PK_IN == PK_BITS16 ? 65535 : 1;
        const float range = PK_OUT == PK_BITS8 ? 255 : PK_OUT == PK_BITS16 ? 65535 : 1;
        float16 quad = *(const PkFloats *)(raw + 4 * i) * (range / in_range);
        if ((PK_IN == PK_BITS8) != (PK_OUT == PK_BITS8))
            quad = quad.s21036547a98bedcf;
        const float16 positive = quad > 0 ? quad : 0;
        const int16 levels = PK_CONVERT((positive < range ? positive : range) + 0.5f, int16);
        global uchar *out = stage.out.pk_data + pk_index(stage.out, x + i, y) * PK_BYTES(PK_OUT);
        if (PK_OUT == PK_BITS8)
            *(global PkBytes *)out = PK_CONVERT(levels, uchar16);
        else if (PK_OUT == PK_BITS16)
            *(global PkWords *)out = PK_CONVERT(levels, ushort16);
        else
            *(global PkFloats *)out = quad;
    }
    PK_ACROSS_PIXELS
    for (; i < count; ++i) {
        const Pixel p = pk_from_raw(stage.in0, raw[4 * i], raw[4 * i + 1], raw[4 * i + 2], raw[4 * i + 3]);
        pk_store(stage.out, x + i, y, pk_finish(stage, p, x + i, y));
    }
}
#endif

/// Runs the epilogue on one raw pixel in the format of `in0`, and stores it.
PK_INLINE void pk_finish_one(PkStage stage, float4 raw, int x, int y)
{
    pk_store(stage.out, x, y, pk_finish(stage, pk_from_raw4(stage.in0, raw), x, y));
}
