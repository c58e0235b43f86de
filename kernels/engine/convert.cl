// The conversions that the engine puts between passes.

PK_INLINE Pixel pk_copy(Pixel p, Place at, PkValues k) { return p; }
PK_INLINE Pixel pk_red_as_gray(Pixel p, Place at, PkValues k) { return rgba(p.r, p.r, p.r, 1); }
PK_INLINE Pixel pk_opaque(Pixel p, Place at, PkValues k) { return with_alpha(p, 1); }
PK_INLINE Pixel pk_clip(Pixel p, Place at, PkValues k) { return with_alpha(clamp_pixel(p), p.a); }
PK_INLINE Pixel pk_premultiply(Pixel p, Place at, PkValues k) { return premultiply(p); }
PK_INLINE Pixel pk_unpremultiply(Pixel p, Place at, PkValues k) { return unpremultiply(p); }

// Conversions to and from a hand-written kernel. The three values say whether to swap red and blue, whether the kernel
// uses levels up to 255 in signed 16-bit words, and whether to clamp.

PK_INLINE Pixel pk_swapped(Pixel p, bool swap) { return rgba(swap ? p.b : p.r, p.g, swap ? p.r : p.b, p.a); }

PK_INLINE Pixel pk_to_kernel(Pixel p, Place at, PkValues k)
{
    return scale_pixel(pk_swapped(p, k.v[0] != 0), k.v[1] != 0 ? 255.f / 65535 : 1);
}

PK_INLINE float pk_received(float v, PkValues k)
{
    v = k.v[1] != 0 ? (v > 0.5f ? v - 65536.f / 65535 : v) * (65535.f / 255) : v;
    return k.v[2] != 0 ? clamp(v, 0, 1) : v;
}

PK_INLINE Pixel pk_from_kernel(Pixel p, Place at, PkValues k)
{
    return pk_swapped(rgba(pk_received(p.r, k), pk_received(p.g, k), pk_received(p.b, k), pk_received(p.a, k)), k.v[0] != 0);
}

// The values are a TransferCurve (core/image/color.h): gamma, a, b, c, d.

PK_INLINE float pk_decode(float v, PkValues k)
{
    const float size = fabs(v), curved = power(max(k.v[1] * size + k.v[2], 0), k.v[0]);
    return copysign(size < k.v[4] ? k.v[3] * size : curved, v);
}

PK_INLINE float pk_encode(float v, PkValues k)
{
    const float size = fabs(v), curved = (power(size, 1 / k.v[0]) - k.v[2]) * (1 / k.v[1]);
    return copysign(size < k.v[3] * k.v[4] ? size * (1 / max(k.v[3], FLT_MIN)) : curved, v);
}

PK_INLINE Pixel pk_to_linear(Pixel p, Place at, PkValues k)
{
    return rgba(pk_decode(p.r, k), pk_decode(p.g, k), pk_decode(p.b, k), p.a);
}

PK_INLINE Pixel pk_from_linear(Pixel p, Place at, PkValues k)
{
    return rgba(pk_encode(p.r, k), pk_encode(p.g, k), pk_encode(p.b, k), p.a);
}

/// For linear light. The first nine values are a matrix, row by row.
PK_INLINE Pixel pk_change_primaries(Pixel p, Place at, PkValues k)
{
    return rgba(k.v[0] * p.r + k.v[1] * p.g + k.v[2] * p.b, k.v[3] * p.r + k.v[4] * p.g + k.v[5] * p.b,
                k.v[6] * p.r + k.v[7] * p.g + k.v[8] * p.b, p.a);
}

/// The picture is a packed LUT that has only a cube.
PK_INLINE Pixel pk_display_table(Pixel p, Place at, PkValues k) { return apply_lut(pk_lut(k.picture, 0, 1), p); }

// A chain of per-channel passes on an 8-bit picture runs on a ramp of the 256 levels. The result is a lookup table for
// the picture's pixels.

PK_INLINE Pixel pk_ramp(Place at, PkValues k) { return scale_rgb(rgba(at.column, at.column, at.column, 1), 1.f / 255); }

PK_INLINE Pixel pk_look_up_levels(uint bits, Place at, PkValues k)
{
    global const float *table = (global const float *)k.picture.pk_data;
    return rgba(table[bits >> 14 & 1020], (table + 1)[bits >> 6 & 1020], (table + 2)[bits << 2 & 1020], pk_unpack(bits).a);
}

/// The first six values are a matrix, row by row.
PK_INLINE Point pk_affine(Place at, PkValues k)
{
    return xy(k.v[0] * at.x + (k.v[1] * at.y + k.v[2]), k.v[3] * at.x + (k.v[4] * at.y + k.v[5]));
}

/// The first nine values are a matrix, row by row.
PK_INLINE Point pk_transform(Place at, PkValues k)
{
    const float w = k.v[6] * at.x + k.v[7] * at.y + k.v[8], far = -1e7f;
    const Point to = xy((k.v[0] * at.x + k.v[1] * at.y + k.v[2]) / w, (k.v[3] * at.x + k.v[4] * at.y + k.v[5]) / w);
    return xy(w > 0 ? to.x : far, w > 0 ? to.y : far);
}

/// Makes a picture of one row from the values after the first sixteen.
PK_INLINE Pixel pk_from_values(Place at, PkValues k) { return pk_entry(k.more, at.column); }
