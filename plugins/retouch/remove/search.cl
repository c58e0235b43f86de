// Finds, for each pixel of a hole, the offset to copy it from (after Wexler, Shechtman and Irani). Two steps take turns:
// each patch of 7 × 7 pixels looks for the most similar whole patch outside the hole, and each pixel becomes the mean of
// what the patches over it have found. At the coarsest level, the search tries every place. Each finer level tries all
// places near the offsets that it inherits. A fourth channel holds the strength of the texture, so that smooth patches do
// not stand in for rough ones (after Newson and others). All of this is in integers, so every device finds the same.
//
// Each buffer holds the levels one after another, with the rows of the finest.

#define RADIUS 3
#define NOTHING 0xffffffffu
#define INDEX_BITS 14

enum { KNOWN, EMPTY, FILLED }; // The states of a pixel.
enum { UNUSED, SOURCE, TARGET }; // The roles of the patch around it.

typedef struct { int2 size; int start, stride; } Level;

Level level_of(int2 size, int level)
{
    const Level made = {(size + (1 << level) - 1) >> level, level * size.x * size.y, size.x};
    return made;
}

int2 own_place(void) { return (int2)(get_global_id(0), get_global_id(1)); }
int index_of(Level l, int2 p) { return l.start + p.y * l.stride + p.x; }
int nearest_index(Level l, int2 p) { return index_of(l, clamp(p, (int2)(0), l.size - 1)); }
bool is_inside(Level l, int2 p) { return p.x >= 0 && p.y >= 0 && p.x < l.size.x && p.y < l.size.y; }
int2 tap_of(int tap, int radius) { return (int2)(tap % (2 * radius + 1), tap / (2 * radius + 1)) - radius; }
int2 side_of(int side) { return (int2)((side == 0) - (side == 1), (side == 2) - (side == 3)); }

/// The hole is one pixel wider than the mask.
kernel void prepare(global const float4 *window, global const float4 *hole, global int4 *colors, global uchar *states, int2 size)
{
    const Level l = level_of(size, 0);
    const int2 p = own_place();
    float covered = 0;
    for (int tap = 0; tap < 9; ++tap)
        covered = fmax(covered, hole[nearest_index(l, p + tap_of(tap, 1))].x);
    states[index_of(l, p)] = covered > 0.01f ? EMPTY : KNOWN;
    // The offset keeps 8-bit levels, and means of them, away from where rounding could go either way.
    colors[index_of(l, p)] = convert_int4(clamp(window[index_of(l, p)] * 255 + 0.4937f, 0.f, 1020.f));
}

kernel void add_texture(global const int4 *colors, global const uchar *states, global int4 *copies, int2 size)
{
    const Level l = level_of(size, 0);
    const int2 p = own_place();
    int sum = 0, count = 0;
    for (int tap = 0; tap < 25; ++tap) {
        const int2 q = p + tap_of(tap, 2);
        const int a = nearest_index(l, q), b = nearest_index(l, q + (int2)(1, 0)), c = nearest_index(l, q + (int2)(0, 1));
        if (states[a] + states[b] + states[c] == KNOWN)
            sum += min((int)(abs(colors[a].y - colors[b].y) + abs(colors[a].y - colors[c].y)), 30), ++count;
    }
    copies[index_of(l, p)] = (int4)(colors[index_of(l, p)].xyz, 3 * sum / max(count, 1));
}

kernel void reduce(global int4 *colors, global uchar *states, global const int4 *copies, int2 size, int level)
{
    const Level l = level_of(size, level), finer = level_of(size, max(level - 1, 0));
    const int2 p = own_place();
    if (level == 0) {
        colors[index_of(l, p)] = copies[index_of(l, p)];
        return;
    }
    int4 sum = 2;
    uchar state = KNOWN;
    for (int tap = 0; tap < 4; ++tap) {
        const int index = nearest_index(finer, 2 * p + (int2)(tap & 1, tap >> 1));
        sum += colors[index], state |= states[index];
    }
    colors[index_of(l, p)] = sum >> 2;
    states[index_of(l, p)] = state;
}

kernel void classify(global const uchar *states, global uchar *roles, global int2 *offsets, global uint *best, int2 size, int level)
{
    const Level l = level_of(size, level);
    const int2 p = own_place();
    bool touches = false;
    for (int tap = 0; tap < 49; ++tap)
        touches |= states[nearest_index(l, p + tap_of(tap, RADIUS))] != KNOWN;
    roles[index_of(l, p)] = touches ? TARGET : is_inside(l, p - RADIUS) && is_inside(l, p + RADIUS) ? SOURCE : UNUSED;
    offsets[index_of(l, p)] = 0;
    best[index_of(l, p) - l.start] = NOTHING;
}

/// How unlike two patches are; it may stop early above `most`. Known pixels count more than guesses.
int cost_of(global const int4 *colors, global const uchar *states, Level l, int2 target, int2 source, int most)
{
    int cost = 0;
    const int left = max(-RADIUS, -target.x), right = min(RADIUS, l.size.x - 1 - target.x);
    for (int dy = max(-RADIUS, -target.y); dy <= min(RADIUS, l.size.y - 1 - target.y) && cost <= most; ++dy) {
        const int own = index_of(l, target + (int2)(0, dy)), other = index_of(l, source + (int2)(0, dy));
        int4 sum = 0;
        for (int dx = left; dx <= right; ++dx) {
            const int4 d = colors[own + dx] - colors[other + dx];
            const int state = states[own + dx];
            sum += d * d * (state == KNOWN ? 3 : state >> 1);
        }
        cost += (sum.x + sum.y + sum.z + sum.w) >> 4;
    }
    return cost;
}

/// A cost in the upper bits, in the order of costs. The lower ones are for a place.
uint key_of(int cost) { return as_uint((float)cost) >> INDEX_BITS << INDEX_BITS; }

/// A work-item compares one patch with a row of places. With a `turn` of -1, it is for the empty pixels at the hole's edge.
/// Otherwise the patches take turns like the squares of a checkerboard, and prefer their neighbors' offsets, so that large
/// areas are copied in one piece.
kernel void search(global const int4 *colors, global const uchar *states, global const uchar *roles, global const int2 *offsets,
                   global uint *best, int2 size, int level, int turn)
{
    const Level l = level_of(size, level);
    const int2 p = own_place();
    const int own = index_of(l, p), y = get_global_id(2);
    if (turn < 0 ? states[own] != EMPTY : roles[own] != TARGET || ((p.x + p.y) & 1) != turn)
        return;
    int2 near[4];
    bool is_at_edge = false;
    for (int side = 0; side < 4; ++side) {
        const int index = nearest_index(l, p + side_of(side));
        near[side] = offsets[index];
        is_at_edge |= states[index] != EMPTY;
    }
    if (!is_at_edge)
        return;

    // What other work-items have found only saves time here. It never changes which place wins.
    uint found = atomic_min(&best[own - l.start], NOTHING);
    for (int x = 0; x < l.size.x; ++x) {
        if (roles[index_of(l, (int2)(x, y))] != SOURCE)
            continue;
        int factor = 16;
        for (int side = 0; side < 4; ++side)
            factor -= 2 * (near[side].x == x - p.x && near[side].y == y - p.y);
        const int most = found == NOTHING ? INT_MAX : (int)(1.01f * as_float(found) / factor) + 1;
        const int cost = cost_of(colors, states, l, p, (int2)(x, y), most);
        if (cost <= most)
            found = min(found, key_of((min(cost, 1 << 26) + 8) * factor) | (y * l.size.x + x));
    }
    atomic_min(&best[own - l.start], found);
}

/// Returns whether the search has found anything for `p`.
bool take(global int2 *offsets, global uint *best, Level l, int2 p)
{
    const uint found = best[index_of(l, p) - l.start];
    const int place = found & ((1 << INDEX_BITS) - 1);
    best[index_of(l, p) - l.start] = NOTHING;
    if (found != NOTHING)
        offsets[index_of(l, p)] = (int2)(place % l.size.x, place / l.size.x) - p;
    return found != NOTHING;
}

kernel void take_best(global int2 *offsets, global uint *best, int2 size, int level) { take(offsets, best, level_of(size, level), own_place()); }

/// The first guess fills the hole ring by ring.
kernel void peel(global int4 *colors, global uchar *states, global int2 *offsets, global uint *best, int2 size, int level)
{
    const Level l = level_of(size, level);
    const int2 p = own_place();
    if (take(offsets, best, l, p)) {
        colors[index_of(l, p)] = colors[index_of(l, p + offsets[index_of(l, p)])];
        states[index_of(l, p)] = FILLED;
    }
}

kernel void vote(global int4 *colors, global uchar *states, global const int2 *offsets, int2 size, int level)
{
    const Level l = level_of(size, level);
    const int2 p = own_place();
    if (states[index_of(l, p)] == KNOWN)
        return;
    int4 sum = 0;
    int count = 0;
    for (int tap = 0; tap < 49; ++tap) {
        const int2 q = p + tap_of(tap, RADIUS), offset = is_inside(l, q) ? offsets[index_of(l, q)] : (int2)(0);
        if (offset.x != 0 || offset.y != 0)
            sum += colors[index_of(l, p + offset)], ++count;
    }
    if (count > 0) {
        colors[index_of(l, p)] = (sum + count / 2) / count;
        states[index_of(l, p)] = FILLED;
    }
}

/// In turn 0 a patch only inherits its offset. Later it tries those of the coarser patches beside it too, and the places
/// next to each. Moving away from an inherited offset breaks up the copy, so it must be worth it.
kernel void refine(global const int4 *colors, global const uchar *states, global const uchar *roles, global int2 *offsets,
                   int2 size, int level, int turn)
{
    const Level l = level_of(size, level), coarser = level_of(size, level + 1);
    const int2 p = own_place();
    if (roles[index_of(l, p)] != TARGET)
        return;
    int2 chosen = 2 * offsets[index_of(coarser, p >> 1)];
    int least = INT_MAX;
    for (int trial = 0; turn > 0 && trial < 5 * 9; ++trial) {
        const int side = trial / 9 - 1, tap = (trial + 4) % 9;
        const int2 offset = 2 * offsets[nearest_index(coarser, (p >> 1) + 2 * side_of(side))] + tap_of(tap, 1);
        if (!is_inside(l, p + offset) || roles[index_of(l, p + offset)] != SOURCE)
            continue;
        const int factor = 8 + (side >= 0) + 3 * (tap != 4);
        const int cost = (min(cost_of(colors, states, l, p, p + offset, least / factor), 1 << 26) + 8) * factor;
        if (cost < least)
            least = cost, chosen = offset;
    }
    offsets[index_of(l, p)] = is_inside(l, p + chosen) && roles[index_of(l, p + chosen)] == SOURCE ? chosen : (int2)(0);
}

// Where two copies meet, or a copy meets the picture, their colors differ a little. A correction that jumps by just so
// much there, and is smooth elsewhere, hides the seam. It is also drawn toward the voted colors, which makes it converge.

#define TOWARD_VOTE 0.001f

kernel void measure_seams(global const float4 *window, global const int4 *colors, global const uchar *states,
                          global const int2 *offsets, global float4 *pulls, global float4 *corrections, int2 size)
{
    const Level l = level_of(size, 0);
    const int2 p = own_place(), own = offsets[index_of(l, p)];
    corrections[index_of(l, p)] = 0;
    if (states[index_of(l, p)] == KNOWN)
        return;
    const float4 copy = window[nearest_index(l, p + own)];
    float4 pull = TOWARD_VOTE * (convert_float4(colors[index_of(l, p)]) / 255 - copy);
    for (int side = 0; side < 4; ++side) {
        const int2 q = clamp(p + side_of(side), (int2)(0), l.size - 1), other = offsets[index_of(l, q)];
        const float4 beside = window[nearest_index(l, q + own)];
        const float4 jump = states[index_of(l, q)] == KNOWN
                                ? window[index_of(l, q)] - beside
                                : (window[nearest_index(l, q + other)] - beside + window[nearest_index(l, p + other)] - copy) / 2;
        pull += clamp(jump, -0.15f, 0.15f); // A larger one is a real edge, which would leave a glow.
    }
    pulls[index_of(l, p)] = pull;
}

kernel void relax(global const uchar *states, global const float4 *pulls, global float4 *corrections, int2 size, int turn)
{
    const Level l = level_of(size, 0);
    const int2 p = own_place();
    if (states[index_of(l, p)] == KNOWN || ((p.x + p.y) & 1) != turn)
        return;
    float4 sum = pulls[index_of(l, p)];
    for (int side = 0; side < 4; ++side)
        sum += corrections[nearest_index(l, p + side_of(side))];
    corrections[index_of(l, p)] += 1.93f * (sum / (4 + TOWARD_VOTE) - corrections[index_of(l, p)]);
}

/// Alpha gets the offset, in ten bits for each direction.
kernel void add_offsets(global const int2 *offsets, global const uchar *states, global float4 *corrections, int2 size)
{
    const int index = index_of(level_of(size, 0), own_place());
    const int2 offset = (states[index] == KNOWN ? (int2)(0) : offsets[index]) + 512;
    corrections[index].w = offset.y * 1024 + offset.x;
}
