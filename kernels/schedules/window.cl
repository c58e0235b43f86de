// One direction of a box blur, minimum or maximum: vertical if PK_DOWN, else horizontal. It takes three operations per
// pixel at any radius, by the method of van Herk, and of Gil and Werman. Any 2r + 1 consecutive windows share one
// middle pixel. So each window is a run that ends at that pixel, combined with a run that starts after it, and both
// runs can be extended one pixel at a time.
// PK_BOX and PK_MINIMUM select the operation. On a CPU, the minimum and maximum use extreme.cl instead.
// A work-item handles PK_LANES windows side by side. For the vertical pass on a CPU that is a wide strip, so that reads
// follow the rows.
// Constants: the edge mode; the radius; the pixels per work-item along the filter's direction.

#if PK_BOX
typedef float4 PkValue;
#define PK_JOIN(a, b) ((a) + (b))
#define PK_READ(in, index) pk_raw_to_pixel(in, pk_raw_at(in, index))
#define PK_WHOLE(value) ((value) * (1.f / (2 * radius + 1)))
#else
typedef PkStored PkValue;
#define PK_JOIN(a, b) ((PK_MINIMUM ? (a) < (b) : (a) > (b)) ? (a) : (b))
#define PK_READ(in, index) ((global const PkValue *)in.pk_data)[index]
#define PK_WHOLE(value) (value)
#endif

PK_INLINE long pk_along(Picture p, int along, int side)
{
    return PK_DOWN ? pk_index(p, side, along) : pk_index(p, along, side);
}

/// Combines the input at `along` into `runs`, or initializes them with it if `start`.
PK_INLINE void pk_grow(Picture in, int along, int side, int lanes, int edge, bool start, PkValue *runs)
{
    const int source = pk_edge(along, PK_DOWN ? in.height : in.width, edge);
    const long index = pk_along(in, source, side);
    for (int i = 0; i < lanes; ++i) {
        const PkValue value = source < 0 ? (PkValue)(0) : PK_READ(in, index + i), run = runs[i];
        runs[i] = start ? value : PK_JOIN(run, value);
    }
}

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int edge = as_int(constants[0]), radius = as_int(constants[1]), share = as_int(constants[2]);
    const int side = PK_DOWN ? region.x + get_global_id(0) * PK_LANES : region.y + get_global_id(1);
    const int from = PK_DOWN ? region.y + get_global_id(1) * share : region.x + get_global_id(0) * share;
    const int to = min(from + share, PK_DOWN ? region.w : region.z);
    const int room = (PK_DOWN ? region.z : region.w) - side, lanes = PK_LANES == 1 ? 1 : min(PK_LANES, room);
    if (room <= 0)
        return;

    global PkValue *out = (global PkValue *)stage.out.pk_data;
    PkValue runs[PK_LANES];
    for (int first = from; first < to; first += 2 * radius + 1) {
        const int middle = first + radius, end = min(first + 2 * radius + 1, to);
        pk_grow(stage.in0, middle, side, lanes, edge, true, runs);
        for (int at = middle + radius;; --at) {
            if (at < end)
                for (int i = 0; i < lanes; ++i)
                    out[pk_along(stage.out, at, side) + i] = at == first ? PK_WHOLE(runs[i]) : runs[i];
            if (at == first)
                break;
            pk_grow(stage.in0, at - 1 - radius, side, lanes, edge, false, runs);
        }
        for (int at = first + 1; at < end; ++at) {
            pk_grow(stage.in0, at + radius, side, lanes, edge, at == first + 1, runs);
            global PkValue *row = out + pk_along(stage.out, at, side);
            for (int i = 0; i < lanes; ++i) {
                const PkValue before = row[i], run = runs[i];
                row[i] = PK_WHOLE(PK_JOIN(before, run));
            }
        }
    }
}
