// What JPEG has added to a picture is hidden in its own blocks of 8 × 8 pixels, but in any block that lies across
// those it shows as small cosine coefficients (Nosratinia). So the luma is cut into blocks along sixteen shifted grids,
// the small coefficients of each block are removed, and the results are averaged.

/// The buffers have eight more pixels to the left and above, and sixteen to the right and below.
#define PAD 8
#define INLINE static inline __attribute__((always_inline))

// cos(N × pi / 16) / 2
#define C1 0.49039264f
#define C2 0.46193977f
#define C3 0.41573481f
#define C4 0.35355339f
#define C5 0.27778512f
#define C6 0.19134172f
#define C7 0.09754516f

/// The matrix of the cosine transform, and its transpose, which is its inverse.
constant float8 forward[8] = {
    (float8)(C4, C4, C4, C4, C4, C4, C4, C4),     (float8)(C1, C3, C5, C7, -C7, -C5, -C3, -C1),
    (float8)(C2, C6, -C6, -C2, -C2, -C6, C6, C2), (float8)(C3, -C7, -C1, -C5, C5, C1, C7, -C3),
    (float8)(C4, -C4, -C4, C4, C4, -C4, -C4, C4), (float8)(C5, -C1, C7, C3, -C3, -C7, C1, -C5),
    (float8)(C6, -C2, C2, -C6, -C6, C2, -C2, C6), (float8)(C7, -C5, C3, -C1, C1, -C3, C5, -C7)};
constant float8 inverse[8] = {
    (float8)(C4, C1, C2, C3, C4, C5, C6, C7),     (float8)(C4, C3, C6, -C7, -C4, -C1, -C2, -C5),
    (float8)(C4, C5, -C6, -C1, -C4, C7, C2, C3),  (float8)(C4, C7, -C2, -C5, C4, C3, -C6, -C1),
    (float8)(C4, -C7, -C2, C5, C4, -C3, -C6, C1), (float8)(C4, -C5, -C6, C1, -C4, -C7, C2, -C3),
    (float8)(C4, -C3, C6, C7, -C4, C1, -C2, C5),  (float8)(C4, -C1, C2, -C3, C4, -C5, C6, -C7)};

/// A row of eight numbers times a matrix.
#define TIMES(row, m)                                                                                                  \
    (row.s0 * m[0] + row.s1 * m[1] + row.s2 * m[2] + row.s3 * m[3] + row.s4 * m[4] + row.s5 * m[5] + row.s6 * m[6] + row.s7 * m[7])

/// Replaces `block` by left × block × right.
INLINE void transform(constant float8 *left, float8 *block, constant float8 *right)
{
    float8 rows[8];
    for (int y = 0; y < 8; ++y)
        rows[y] = TIMES(block[y], right);
    for (int y = 0; y < 8; ++y)
        block[y] = TIMES(left[y], rows);
}

INLINE int mirrored(int i, int count) { return clamp(i < 0 ? -1 - i : min(i, 2 * count - 1 - i), 0, count - 1); }

kernel void pad(global const float4 *picture, int2 size, global float *luma)
{
    const int x = get_global_id(0), y = get_global_id(1), pitch = size.x + 3 * PAD;
    if (x < pitch)
        luma[y * pitch + x] = picture[mirrored(y - PAD, size.y) * size.x + mirrored(x - PAD, size.x)].x;
}

/// A work-item takes one block of one grid. Grids are aligned to the whole picture, of which this is a tile.
kernel void shrink(global const float *luma, int width, int2 tile, int grid, constant float *thresholds, global float *sums,
                   global float *weights)
{
    const int2 shift = ((int2)(grid, 3 * grid + 1 + grid / 8 * 4) - tile) & 7;
    const int left = 8 * get_global_id(0) + shift.x, top = 8 * get_global_id(1) + shift.y, pitch = width + 3 * PAD;
    if (left >= width + PAD)
        return;
    float8 block[8], kept = 0;
    for (int y = 0; y < 8; ++y)
        block[y] = vload8(0, luma + (top + y) * pitch + left);
    transform(forward, block, inverse);
    for (int y = 0; y < 8; ++y) {
        const float8 threshold = vload8(y, thresholds), limit = threshold * threshold, power = block[y] * block[y] + 1e-9f;
        const float8 gain = power * power / (power * power + limit * limit);
        block[y] *= gain;
        kept += gain * gain;
    }
    transform(inverse, block, forward);

    // A block that keeps few coefficients has no edge to ring, so it counts for more.
    const float weight = 1 / dot(kept.lo + kept.hi, (float4)(1));
    for (int y = 0; y < 8; ++y) {
        const int i = (top + y) * pitch + left;
        vstore8(vload8(0, sums + i) + weight * block[y], 0, sums + i);
        vstore8(vload8(0, weights + i) + weight, 0, weights + i);
    }
}

kernel void average(global const float4 *picture, int width, global const float *sums, global const float *weights,
                    global float4 *result)
{
    const int x = get_global_id(0), y = get_global_id(1), padded = (y + PAD) * (width + 3 * PAD) + x + PAD;
    if (x < width)
        result[y * width + x] = (float4)(sums[padded] / weights[padded], picture[y * width + x].yzw);
}
