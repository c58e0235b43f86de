// The exact median of each channel over a square of PK_RADIUS 1 or 2, using sorting networks. Each line of the square
// is sorted once, and reused by all the squares that contain it. Sorting across those lines then leaves the median on
// one of the three middle diagonals (Kolte, Smith and Su, "A Fast Median Filter Using AltiVec"). The compiler removes
// each min or max whose result is unused. PK_EDGE is the edge mode.

#include "../engine/wide.cl"

#define PK_SIDE (2 * PK_RADIUS + 1)

#if !PK_CPU && PK_IN == PK_BITS8 && PK_NVIDIA >= 80
// Each register holds two 8-bit levels. Their bits order the same way as half floats, so one f16x2 instruction compares
// both.
typedef uint2 PkValue;
#define PK_HALVES(name, instruction)                                                                                   \
    PK_INLINE uint2 name(uint2 a, uint2 b)                                                                             \
    {                                                                                                                  \
        uint even, odd;                                                                                                \
        asm(instruction " %0, %1, %2;" : "=r"(even) : "r"(a.x), "r"(b.x));                                             \
        asm(instruction " %0, %1, %2;" : "=r"(odd) : "r"(a.y), "r"(b.y));                                              \
        return (uint2)(even, odd);                                                                                     \
    }
PK_HALVES(pk_lesser, "min.f16x2")
PK_HALVES(pk_greater, "max.f16x2")
typedef uint PkWord;
PK_INLINE PkValue pk_unpack_halves(uint bits) { return (uint2)(bits & 0xff00ff, bits >> 8 & 0xff00ff); }
PK_INLINE uint pk_pack_halves(PkValue value) { return value.y * 256 + value.x; }
#else
#if PK_CPU
typedef PkAlignedWide PkValue;
#else
typedef PkStored PkValue;
#endif
PK_INLINE PkValue pk_lesser(PkValue a, PkValue b) { return a < b ? a : b; }
PK_INLINE PkValue pk_greater(PkValue a, PkValue b) { return a > b ? a : b; }
typedef PkStored PkWord;
#define pk_unpack_halves(word) (word)
#define pk_pack_halves(value) (value)
#endif

PK_INLINE void pk_order(PkValue *v, int low, int high)
{
    const PkValue a = v[low], b = v[high];
    v[low] = pk_lesser(a, b), v[high] = pk_greater(a, b);
}

PK_INLINE PkValue pk_middle(PkValue a, PkValue b, PkValue c)
{
    return pk_greater(pk_lesser(a, b), pk_lesser(pk_greater(a, b), c));
}

PK_INLINE void pk_sort(PkValue *v)
{
#if PK_RADIUS == 1
    pk_order(v, 0, 1), pk_order(v, 1, 2), pk_order(v, 0, 1);
#else
    pk_order(v, 0, 1), pk_order(v, 3, 4), pk_order(v, 2, 4), pk_order(v, 2, 3), pk_order(v, 0, 3);
    pk_order(v, 0, 2), pk_order(v, 1, 4), pk_order(v, 1, 3), pk_order(v, 1, 2);
#endif
}

/// `m[rank]` holds the value of that rank from each sorted line.
PK_INLINE PkValue pk_median(PkValue m[PK_SIDE][PK_SIDE])
{
#if PK_RADIUS == 1
    return pk_middle(pk_greater(pk_greater(m[0][0], m[0][1]), m[0][2]), pk_middle(m[1][0], m[1][1], m[1][2]),
                     pk_lesser(pk_lesser(m[2][0], m[2][1]), m[2][2]));
#else
    pk_sort(m[0]), pk_sort(m[1]), pk_sort(m[2]), pk_sort(m[3]), pk_sort(m[4]);
    PkValue diagonal[] = {m[0][4], m[1][3], m[2][2], m[3][1], m[4][0]};
    pk_sort(diagonal);
    return pk_middle(pk_greater(pk_greater(m[0][3], m[1][2]), pk_greater(m[2][1], m[3][0])), diagonal[2],
                     pk_lesser(pk_lesser(m[1][4], m[2][3]), pk_lesser(m[3][2], m[4][1])));
#endif
}

#define PK_EACH(i) _Pragma("unroll") for (int i = 0; i < PK_SIDE; ++i)

#if PK_CPU

#define PK_CELLS 32

// A work-item handles a row, and the lines that it sorts are the square's columns.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const int y = region.y + get_global_id(1);
    global const PkStored *rows[PK_SIDE];
    PK_EACH(i) rows[i] = pk_row(stage.in0, y - PK_RADIUS + i, PK_EDGE);
    global PkStored *out = pk_row(stage.out, y, PK_CLAMP);

    PkValue ranks[PK_SIDE][PK_CELLS + 1];
    for (int x = region.x; x < region.z; x += PK_CELLS * PK_WIDE) {
        const int cells = min(PK_CELLS, (region.z - x + PK_WIDE - 1) / PK_WIDE);
        for (int cell = 0; cell <= cells; ++cell) {
            PkValue line[PK_SIDE];
            PK_EACH(i) line[i] = pk_load_wide(stage.in0, rows[i], x - PK_RADIUS + cell * PK_WIDE, PK_EDGE);
            pk_sort(line);
            PK_EACH(rank) ranks[rank][cell] = line[rank];
        }
        for (int cell = 0; cell < cells; ++cell) {
            PkValue m[PK_SIDE][PK_SIDE];
            PK_EACH(rank) PK_EACH(i) m[rank][i] = *(const PkWide *)((const PkStored *)&ranks[rank][cell] + i);
            pk_store_wide(out + x + cell * PK_WIDE, pk_median(m), region.z - x - cell * PK_WIDE);
        }
    }
}

#else

// A work-item walks down a column, and the lines that it sorts are the square's rows.
PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const Picture in = stage.in0;
    const int x = region.x + get_global_id(0), top = region.y + get_global_id(1) * PK_ROWS;
    if (x >= region.z || top >= region.w)
        return;
    int columns[PK_SIDE];
    PK_EACH(i) columns[i] = pk_edge(x - PK_RADIUS + i, in.width, PK_EDGE);

    PkValue lines[PK_ROWS + PK_SIDE - 1][PK_SIDE];
#pragma unroll
    for (int next = 0; next < PK_ROWS + PK_SIDE - 1; ++next) {
        const int row = pk_edge(min(top + next - PK_RADIUS, region.w - 1 + PK_RADIUS), in.height, PK_EDGE);
        global const PkWord *words = (global const PkWord *)in.pk_data + pk_index(in, 0, row);
        PK_EACH(i) lines[next][i] = pk_unpack_halves(PK_EDGE == PK_TRANSPARENT && (row | columns[i]) < 0 ? (PkWord)(0) : words[columns[i]]);
        pk_sort(lines[next]);
        const int first = next - 2 * PK_RADIUS;
        if (first >= 0) {
            PkValue m[PK_SIDE][PK_SIDE];
            PK_EACH(rank) PK_EACH(i) m[rank][i] = lines[first + i][rank];
            const PkWord median = pk_pack_halves(pk_median(m));
            if (top + first < region.w)
                ((global PkWord *)stage.out.pk_data)[pk_index(stage.out, x, top + first)] = median;
        }
    }
}

#endif
