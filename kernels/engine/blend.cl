// A step's blend mode, opacity and mask. The formulas are those of W3C's Compositing and Blending Level 1, with b for
// the backdrop (the step's input) and s for the source (what its filter made).

PK_INLINE float pk_multiply(float b, float s) { return b * s; }
PK_INLINE float pk_screen(float b, float s) { return b + s - b * s; }
PK_INLINE float pk_hard_light(float b, float s) { return s <= 0.5f ? b * 2 * s : pk_screen(b, 2 * s - 1); }
PK_INLINE float pk_overlay(float b, float s) { return pk_hard_light(s, b); }
PK_INLINE float pk_color_dodge(float b, float s) { return min(b / max(1 - s, 1e-20f), 1); }
PK_INLINE float pk_color_burn(float b, float s) { return 1 - min((1 - b) / max(s, 1e-20f), 1); }
PK_INLINE float pk_difference(float b, float s) { return fabs(b - s); }
PK_INLINE float pk_exclusion(float b, float s) { return b + s - 2 * b * s; }

PK_INLINE float pk_soft_light(float b, float s)
{
    const float lifted = b <= 0.25f ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    return b + (2 * s - 1) * (s <= 0.5f ? b * (1 - b) : lifted - b);
}

PK_INLINE float pk_lum(Pixel p) { return 0.3f * p.r + 0.59f * p.g + 0.11f * p.b; }
PK_INLINE float pk_sat(Pixel p) { return max_rgb(p) - min_rgb(p); }

PK_INLINE Pixel pk_with_lum(Pixel p, float lum)
{
    p = offset_rgb(p, lum - pk_lum(p));
    const float fits = min(lum / max(lum - min_rgb(p), 1e-9f), (1 - lum) / max(max_rgb(p) - lum, 1e-9f));
    return mix_pixel(rgba(lum, lum, lum, p.a), p, min(fits, 1));
}

PK_INLINE Pixel pk_with_sat(Pixel p, float sat)
{
    // Treat a color as gray if its only saturation comes from rounding errors.
    return scale_rgb(offset_rgb(p, -min_rgb(p)), pk_sat(p) > 1e-5f ? sat / pk_sat(p) : 0);
}

/// Conjoint compositing: the blend applies to the coverage that both pixels share, and the more opaque pixel supplies
/// the rest unchanged. So an adjustment keeps a translucent picture's alpha, and a translucent fill tints an opaque
/// picture without making holes in it.
PK_INLINE Pixel pk_conjoin(Pixel b, Pixel s, Pixel blended)
{
    const float both = min(b.a, s.a), alpha = max(b.a, s.a);
    return with_alpha(mix_pixel(blended, mix_pixel(s, b, b.a > s.a ? 1.f : 0.f), alpha > 0 ? 1 - both / alpha : 0), alpha);
}

#define PK_BLEND(mode, formula)                                                                                        \
    PK_INLINE Pixel pk_blend_##mode(Pixel backdrop, Pixel source, Place at, PkValues k)                                \
    {                                                                                                                  \
        const Pixel b = clamp_pixel(backdrop), s = clamp_pixel(source);                                                \
        return pk_conjoin(b, s, formula);                                                                              \
    }
#define PK_EACH(f) rgba(f(b.r, s.r), f(b.g, s.g), f(b.b, s.b), 1)

PK_BLEND(multiply, PK_EACH(pk_multiply))
PK_BLEND(screen, PK_EACH(pk_screen))
PK_BLEND(overlay, PK_EACH(pk_overlay))
PK_BLEND(darken, PK_EACH(pk_min))
PK_BLEND(lighten, PK_EACH(pk_max))
PK_BLEND(color_dodge, PK_EACH(pk_color_dodge))
PK_BLEND(color_burn, PK_EACH(pk_color_burn))
PK_BLEND(hard_light, PK_EACH(pk_hard_light))
PK_BLEND(soft_light, PK_EACH(pk_soft_light))
PK_BLEND(difference, PK_EACH(pk_difference))
PK_BLEND(exclusion, PK_EACH(pk_exclusion))
PK_BLEND(hue, pk_with_lum(pk_with_sat(s, pk_sat(b)), pk_lum(b)))
PK_BLEND(saturation, pk_with_lum(pk_with_sat(b, pk_sat(s)), pk_lum(b)))
PK_BLEND(color, pk_with_lum(s, pk_lum(b)))
PK_BLEND(luminosity, pk_with_lum(b, pk_lum(s)))

/// Interpolates from `before` to `after` by the mask times the opacity, with each color weighted by its alpha.
PK_INLINE Pixel pk_fade(Pixel before, Pixel after, Pixel mask, Place at, PkValues k)
{
    const float t = clamp(mask.r, 0, 1) * k.v[0], alpha = mix(before.a, after.a, t);
    return with_alpha(mix_pixel(before, after, alpha > 0 ? t * after.a / alpha : t), alpha);
}

/// Lays a layer over the picture, source-over. `blended` is the blend of their colors, and the value is the opacity.
PK_INLINE Pixel pk_lay_over(Pixel below, Pixel layer, Pixel blended, Pixel mask, Place at, PkValues k)
{
    const float share = clamp(layer.a, 0, 1) * clamp(mask.r, 0, 1) * k.v[0], alpha = share + below.a * (1 - share);
    const Pixel top = mix_rgb(layer, blended, below.a);
    // Where the layer is opaque, not even a rounding error may tell what was under it.
    const float weight = share < 1 ? share / max(alpha, 1e-20f) : 1;
    return with_alpha(add_pixel(scale_pixel(below, 1 - weight), top, weight), alpha);
}
