// Hill climbing on a small copy of the photo. For each shape, `score` tries many at once and `choose` takes the best;
// later rounds try variations of that one. `keep` paints it on a small canvas, and at the end `draw` paints them all at
// full size.

enum { TRIANGLE, ELLIPSE, RECTANGLE };

typedef struct {
    float2 center, radii;
    float4 color; // Its alpha is 0 for a shape that helps nowhere.
    float2 turn;  // The cosine and sine of its angle.
    float gain;   // By how much it lowers the squared distance to the photo.
    uint round;   // Counts up, so that each round has random numbers of its own.
} Shape;

/// How much of the pixels at `x` and `y` the shape covers, with an edge 1 / `sharpness` wide. It is a macro so that `x`
/// may be one number or sixteen.
#define DEFINE_COVERAGE(name, Type)                                                                                    \
    inline Type name(Shape s, int form, Type x, float y, float sharpness)                                              \
    {                                                                                                                  \
        const Type u = ((x - s.center.x) * s.turn.x + (y - s.center.y) * s.turn.y) * (1 / s.radii.x);                  \
        const Type v = ((y - s.center.y) * s.turn.x - (x - s.center.x) * s.turn.y) * (1 / s.radii.y);                  \
        const Type across = max(u, -u), down = max(v, -v);                                                             \
        const Type inside = form == TRIANGLE  ? min(0.5f - v, 0.5f - 0.866f * across + 0.5f * v)                       \
                            : form == ELLIPSE ? (1 - u * u - v * v) / 2                                                \
                                              : 0.707f - max(across, down);                                            \
        return clamp(inside * (min(s.radii.x, s.radii.y) * sharpness), 0.f, 1.f);                                      \
    }
DEFINE_COVERAGE(coverage, float)
DEFINE_COVERAGE(coverage16, float16)

/// Half the width and height of a box around the shape.
inline float2 extent(Shape s)
{
    const float2 along = s.turn * s.radii.x, across = s.turn.yx * s.radii.y;
    return sqrt(along * along + across * across);
}

/// Its first and last column, then its first and last row.
inline int4 bounds(Shape s, int2 size)
{
    const int2 low = max(convert_int2(s.center - extent(s)), 0), high = min(convert_int2(s.center + extent(s)), size - 1);
    return (int4)(low.x, high.x, low.y, high.y);
}

/// From -1 to 1.
inline float next_random(uint *state)
{
    uint bits = *state += 0x9e3779b9u;
    bits = (bits ^ bits >> 16) * 0x7feb352du;
    bits = (bits ^ bits >> 15) * 0x846ca68bu;
    return (int)(bits ^ bits >> 16) * 0x1p-31f;
}

inline float2 next_pair(uint *state)
{
    const float first = next_random(state);
    return (float2)(first, next_random(state));
}

inline Shape propose(Shape best, int round, float2 size, uint state)
{
    const float longest = max(size.x, size.y), step = 0.7f / max(round, 1);
    Shape s = best;
    if (round == 0) {
        s.center = size * (0.5f + 0.5f * next_pair(&state));
        // Later shapes are for smaller details.
        s.radii = longest / (2 + 0.4f * sqrt((float)best.round)) * exp(0.9f * next_random(&state) - 0.3f);
        s.turn = next_pair(&state);
    } else {
        s.center += step * (s.radii.x + s.radii.y) / 4 * next_pair(&state);
        s.turn += step * 0.7f * next_pair(&state);
    }
    s.radii = clamp(s.radii * exp(step * next_pair(&state)), 1.5f, max(longest, 2.f));
    s.turn = normalize(s.turn + (float2)(1e-6f, 0));
    return s;
}

inline float3 background(global const float4 *mean) { return mean->xyz / max(mean->w, 1e-6f); }

kernel void prime(global const float4 *mean, global float4 *canvas) { canvas[get_global_id(0)] = (float4)(background(mean), 1); }

/// A work-group takes one try, and each of its work-items some rows. Painting color k with coverage a leaves the error
/// d - a k, where d = photo - canvas (1 - a); so the best k is the sum of a d over the sum of a squared.
kernel void score(global const float4 *photo, global const float4 *canvas, int2 size, global const Shape *best, int round,
                  int form, float cover, uint seed, local float8 *sums, global Shape *tries)
{
    const int me = get_local_id(0), team = get_local_size(0);
    const uint state = (seed * 0x85ebca6bu + best->round * 64 + get_group_id(0)) * 0xc2b2ae35u;
    Shape s = propose(*best, round, convert_float2(size), state);
    const int4 box = bounds(s, size);

    float4 wanted = 0;
    float gain = 0;
    for (int y = box.z + me; y <= box.w; y += team) {
        for (int x = box.x; x <= box.y; ++x) {
            const float a = cover * coverage(s, form, x + 0.5f, y + 0.5f, 1);
            const float4 goal = photo[y * size.x + x], now = canvas[y * size.x + x];
            const float3 before = goal.xyz - now.xyz, d = before + a * now.xyz;
            wanted += goal.w * a * (float4)(d, a);
            gain += goal.w * dot(before + d, -a * now.xyz);
        }
    }
    sums[me] = (float8)(wanted, (float4)(gain));
    for (int left = team / 2; left > 0; left /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < left)
            sums[me] += sums[me + left];
    }
    if (me == 0) {
        const float8 all = sums[0];
        const float3 k = clamp(all.s012 / max(all.s3, 1e-9f), 0.f, 1.f);
        s.gain = all.s4 + 2 * dot(k, all.s012) - dot(k, k) * all.s3;
        s.color = (float4)(k, s.gain > 1e-4f ? cover : 0);
        tries[get_group_id(0)] = s;
    }
}

kernel void choose(global const Shape *tries, int count, int round, global Shape *best)
{
    Shape s = round == 0 ? tries[0] : *best;
    // A tie goes to the earlier one, on every device alike.
    for (int i = 0; i < count; ++i)
        if (tries[i].gain > s.gain * 1.001f + 1e-4f)
            s = tries[i];
    s.round = best->round + 1;
    *best = s;
}

/// A work-item takes a row.
kernel void keep(global const Shape *best, int form, int number, global Shape *kept, int2 size, global float4 *canvas)
{
    const Shape s = *best;
    const int y = get_global_id(0);
    const int4 box = bounds(s, size);
    if (y == 0)
        kept[number] = s;
    for (int x = box.x; x <= box.y && y >= box.z && y <= box.w; ++x)
        canvas[y * size.x + x] = mix(canvas[y * size.x + x], s.color, s.color.w * coverage(s, form, x + 0.5f, y + 0.5f, 1));
}

/// A work-item takes sixteen pixels of a row, and keeps their alpha.
kernel void draw(global const float4 *mean, global const Shape *kept, int count, int form, float2 shrink, int width,
                 global uint *picture)
{
    const int left = 16 * get_global_id(0), row = get_global_id(1);
    const float16 x = (left + 0.5f + (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)) * shrink.x;
    const float y = (row + 0.5f) * shrink.y;
    const float3 ground = background(mean);
    float16 r = ground.x, g = ground.y, b = ground.z;
    for (int i = 0; i < count; ++i) {
        const float2 away = (float2)(x.s8, y) - kept[i].center;
        const float reach = max(kept[i].radii.x, kept[i].radii.y) + 8 * shrink.x;
        if (away.x * away.x + away.y * away.y > reach * reach)
            continue;
        const Shape s = kept[i];
        const float16 a = s.color.w * coverage16(s, form, x, y, 1 / shrink.x);
        r += (s.color.x - r) * a, g += (s.color.y - g) * a, b += (s.color.z - b) * a;
    }
    int bits[16];
    vstore16(convert_int16(clamp(r, 0.f, 1.f) * 255 + 0.5f) << 16 | convert_int16(clamp(g, 0.f, 1.f) * 255 + 0.5f) << 8
                 | convert_int16(clamp(b, 0.f, 1.f) * 255 + 0.5f),
             0, bits);
    global uint *pixels = picture + (size_t)row * width + left;
    for (int i = 0; i < 16 && left + i < width; ++i)
        pixels[i] = (pixels[i] & 0xff000000) | bits[i];
}
