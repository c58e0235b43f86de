// Minimum and maximum treat all channels alike and need no conversion, so a CPU processes 64 stored bytes at a time.

#if PK_CPU

#define PK_WIDE ((int)(64 / sizeof(PkStored)))
typedef PkChannel PkAlignedWide __attribute__((ext_vector_type(64 / sizeof(PkChannel))));
typedef PkAlignedWide __attribute__((aligned(4))) PkWide;

/// A pointer to row `y` after applying `edge`, indexed by the picture's column numbers. Null for a transparent row.
PK_INLINE global PkStored *pk_row(Picture p, int y, int edge)
{
    const int row = pk_edge(y, p.height, edge);
    return row < 0 ? 0 : (global PkStored *)p.pk_data + pk_index(p, 0, row);
}

/// Loads PK_WIDE pixels from `x` on. Pixels outside the buffer are never needed, and get arbitrary values.
PK_INLINE PkWide pk_load_wide(Picture p, global const PkStored *row, int x, int edge)
{
    if (__builtin_expect(row && x >= p.pk_left && x + PK_WIDE <= p.pk_left + p.pk_columns, 1))
        return *(global const PkWide *)(row + x);
    PkAlignedWide gathered;
#pragma clang loop unroll(disable)
    for (int i = 0; i < PK_WIDE; ++i) {
        const int column = pk_edge(x + i, p.width, edge);
        ((PkStored *)&gathered)[i] = row && column >= 0 ? row[clamp(column, p.pk_left, p.pk_left + p.pk_columns - 1)] : (PkStored)(0);
    }
    return gathered;
}

/// Stores no more than `room` pixels.
PK_INLINE void pk_store_wide(global PkStored *to, PkWide pixels, int room)
{
    if (__builtin_expect(room >= PK_WIDE, 1)) {
        *(global PkWide *)to = pixels;
        return;
    }
    const PkAlignedWide all = pixels;
#pragma clang loop unroll(disable)
    for (int i = 0; i < room; ++i)
        to[i] = ((const PkStored *)&all)[i];
}

#endif
