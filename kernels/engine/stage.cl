// What every schedule starts from. Before this file, plan/codegen.cpp has written for the stage at hand:
//
//   PK_ARGUMENTS     the kernel's arguments, among them `region` (left, top, right, bottom; the last two excluded) and
//                    `constants`, which starts with the schedule's own
//   PkStage          the pictures `out`, `in0`, `in1`... and each function's Params; PK_STAGE makes one
//   pk_finish()      the stage's fused functions, given the pixel that the schedule made
//   PK_IN, PK_OUT    the formats of `in0` and `out`
//   PK_FUSED         the number of those functions
//
// plan/launch.cpp says how many work-items each schedule gets.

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

/// Finishes and stores a run of raw pixels of `in0`.
PK_INLINE void pk_finish_run(PkStage stage, const float *raw, int x, int y, int count)
{
    PK_ACROSS_PIXELS
    for (int i = 0; i < count; ++i) {
        const Pixel p = pk_from_raw(stage.in0, raw[4 * i], raw[4 * i + 1], raw[4 * i + 2], raw[4 * i + 3]);
        pk_store(stage.out, x + i, y, pk_finish(stage, p, x + i, y));
    }
}

/// The same for a single pixel.
PK_INLINE void pk_finish_one(PkStage stage, float4 raw, int x, int y)
{
    pk_store(stage.out, x, y, pk_finish(stage, pk_from_raw4(stage.in0, raw), x, y));
}
