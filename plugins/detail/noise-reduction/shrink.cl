// Noise spreads evenly over the cosine transform of a block, while a picture gathers in a few large coefficients. So
// each block of 8 × 8 pixels, at one pixel in eight, has its small coefficients removed, and the blocks are averaged
// (Yu and Sapiro). A second round does that by Wiener's rule, with the first result as its guide.
//
// A float4 holds the three channels, and in its last lane the weight of a sum.

// cos(N × pi / 16) / 2
#define C1 0.49039264f
#define C2 0.46193977f
#define C3 0.41573481f
#define C4 0.35355339f
#define C5 0.27778512f
#define C6 0.19134172f
#define C7 0.09754516f
#define INLINE static inline __attribute__((always_inline))

/// The odd half of the transform, which is its own inverse.
INLINE void rotate_odd(float4 a, float4 b, float4 c, float4 d, float4 *out, int step)
{
    out[0] = C1 * a + C3 * b + C5 * c + C7 * d;
    out[step] = C3 * a - C7 * b - C1 * c - C5 * d;
    out[2 * step] = C5 * a - C1 * b + C7 * c + C3 * d;
    out[3 * step] = C7 * a - C5 * b + C3 * c - C1 * d;
}

INLINE void forward(float4 *v, int s)
{
    const float4 a = v[0] + v[7 * s], b = v[s] + v[6 * s], c = v[2 * s] + v[5 * s], d = v[3 * s] + v[4 * s];
    rotate_odd(v[0] - v[7 * s], v[s] - v[6 * s], v[2 * s] - v[5 * s], v[3 * s] - v[4 * s], v + s, 2 * s);
    v[0] = C4 * ((a + d) + (b + c)), v[4 * s] = C4 * ((a + d) - (b + c));
    v[2 * s] = C2 * (a - d) + C6 * (b - c), v[6 * s] = C6 * (a - d) - C2 * (b - c);
}

INLINE void inverse(float4 *v, int s)
{
    float4 odd[4];
    rotate_odd(v[s], v[3 * s], v[5 * s], v[7 * s], odd, 1);
    const float4 p = C4 * (v[0] + v[4 * s]), q = C4 * (v[0] - v[4 * s]);
    const float4 r = C2 * v[2 * s] + C6 * v[6 * s], t = C6 * v[2 * s] - C2 * v[6 * s];
    v[0] = p + r + odd[0], v[s] = q + t + odd[1], v[2 * s] = q - t + odd[2], v[3 * s] = p - r + odd[3];
    v[7 * s] = p + r - odd[0], v[6 * s] = q + t - odd[1], v[5 * s] = q - t - odd[2], v[4 * s] = p - r - odd[3];
}

INLINE int mirrored(int i, int count)
{
    i = i < 0 ? -1 - i : i < count ? i : 2 * count - 1 - i;
    return i < 0 ? 0 : i < count ? i : count - 1;
}

INLINE void transform_block(global const float4 *picture, int2 size, int2 corner, float4 *block)
{
    int columns[8];
    for (int x = 0; x < 8; ++x)
        columns[x] = mirrored(corner.x + x, size.x);
    for (int y = 0; y < 8; ++y) {
        global const float4 *row = picture + mirrored(corner.y + y, size.y) * size.x;
#pragma unroll
        for (int x = 0; x < 8; ++x)
            block[8 * y + x] = row[columns[x]];
        forward(block + 8 * y, 1);
    }
    for (int x = 0; x < 8; ++x)
        forward(block + x, 8);
}

INLINE void add_block(float4 *block, float weight, int2 size, int2 corner, global float4 *sums)
{
    for (int x = 0; x < 8; ++x)
        inverse(block + x, 8);
    for (int y = 0; y < 8; ++y) {
        if (corner.y + y < 0 || corner.y + y >= size.y)
            continue;
        inverse(block + 8 * y, 1);
#pragma unroll
        for (int x = 0; x < 8; ++x) {
            if (corner.x + x >= 0 && corner.x + x < size.x)
                sums[(corner.y + y) * size.x + corner.x + x] += weight * (float4)(block[8 * y + x].xyz, 1);
        }
    }
}

/// Interpolates one row of measure.cl's table, at the brightness of a block whose first coefficient is `mean`.
INLINE float4 variance_at(global const float4 *row, float mean)
{
    const float place = fmin(fmax(mean * (4 / (8 * 1.7320508f)) - 0.5f, 0), 2.999f);
    const int range = (int)place;
    return row[range] + (row[range + 1] - row[range]) * (place - range);
}

/// The first round keeps a coefficient or drops it. Color needs more evidence, since little of it is fine.
INLINE float4 gain_of(float4 coefficient, float4 expected, bool is_guided, float4 variance)
{
    if (!is_guided)
        return coefficient * coefficient >= (float4)(6.5f, 13, 13, 1) * variance ? (float4)(1) : (float4)(0);
    const float4 power = expected * expected + 1e-20f;
    return power / (power + (float4)(0.65f, 0.9f, 0.9f, 1) * variance);
}

/// The noise of a coefficient lies between those that were measured at this level and at the next two. `shares` has
/// the weights of the first and the last.
INLINE void shrink(global const float4 *noisy, global const float4 *guide, bool is_guided, global float4 *sums, int2 size,
                   int2 corner, global const float4 *noise, float4 strength, float fine_strength, constant float2 *shares)
{
    float4 block[64], guided[64];
    transform_block(noisy, size, corner, block);
    if (is_guided)
        transform_block(guide, size, corner, guided);
    const float4 *expected = is_guided ? guided : block;
    const float4 middle = 4 * variance_at(noise + 4, block[0].x) * strength;
    const float4 fine = variance_at(noise, block[0].x) * strength * (float4)(fine_strength, 1, 1, 1) - middle;
    const float4 coarse = 16 * variance_at(noise + 8, block[0].x) * strength - middle;
    // The first loop cleans the brightness. Within a block, the color mostly follows that, as it does across an edge
    // between two colors. So the second loop has only to clean what a line through those values does not explain.
    float kept = 1;
    float4 products = 0;
    for (int i = 1; i < 64; ++i) {
        const float gain = gain_of(block[i], expected[i], is_guided, middle + fine * shares[i].x + coarse * shares[i].y).x;
        block[i] *= (float4)(gain, 1, 1, 1);
        kept += gain * gain;
        products += block[i].x * block[i];
    }
    const float4 slope = (float4)(0, products.yz / (products.x + 150 * middle.yz + 1e-20f), 0);
    for (int i = 1; i < 64; ++i) {
        const float4 line = slope * block[i].x, rest = block[i] - line;
        const float4 gain = gain_of(rest, expected[i] - slope * expected[i].x, is_guided, middle + fine * shares[i].x + coarse * shares[i].y);
        block[i] = line + (float4)(1, gain.yz, 1) * rest;
        kept += gain.y * gain.y + gain.z * gain.z;
    }
    // A block that keeps few coefficients keeps little noise, and has no edge to ring.
    add_block(block, 1 / (kept + 2), size, corner, sums);
}

/// A work-item takes eight blocks that start in one cell of 8 × 8 pixels, no two in one row or column, so that their
/// errors differ. Each of four phases has every second cell
/// both ways, so no two work-items add to one pixel. Cells are aligned to the whole picture, of which this is a tile.
INLINE int2 corner_of(int block, int shift, int phase, int2 tile)
{
    const int2 cell = 16 * (int2)(get_global_id(0), get_global_id(1)) + 8 * (int2)(phase % 2, phase / 2) - tile % 16 - 16;
    return cell + (int2)(block, (3 * block + shift) % 8);
}

INLINE bool touches(int2 corner, int2 size) { return corner.x > -8 && corner.y > -8 && corner.x < size.x && corner.y < size.y; }

kernel void first_round(global const float4 *noisy, global float4 *sums, int2 size, int2 tile, int phase,
                        global const float4 *noise, int level, float4 strength, float fine_strength, constant float2 *shares)
{
    for (int block = 0; block < 8; ++block) {
        const int2 corner = corner_of(block, 0, phase, tile);
        if (touches(corner, size))
            shrink(noisy, noisy, false, sums, size, corner, noise + 4 * level, strength, fine_strength, shares);
    }
}

kernel void second_round(global const float4 *noisy, global const float4 *guide, global float4 *sums, int2 size, int2 tile, int phase,
                         global const float4 *noise, int level, float4 strength, float fine_strength, constant float2 *shares)
{
    for (int block = 0; block < 8; ++block) {
        const int2 corner = corner_of(block, 4, phase, tile);
        if (touches(corner, size))
            shrink(noisy, guide, true, sums, size, corner, noise + 4 * level, strength, fine_strength, shares);
    }
}

/// Also clears the sums for the next round.
kernel void average(global float4 *sums, global float4 *result)
{
    const int i = get_global_id(1) * get_global_size(0) + get_global_id(0);
    result[i] = sums[i] / sums[i].w;
    sums[i] = 0;
}
