// An unsharp mask on brightness alone, so that colors get no fringes. A halo is the part of the result that lies beyond
// the darkest or the lightest pixel nearby, and `detail` says how much of that is let through.

/// Premultiplied, so that transparent pixels do not count in the blur.
Pixel brightness(Pixel p, Place at, Params k) { return scale_pixel(rgba(gray(p), 0, 0, 1), p.a); }

float gray_at(Area in, int dx, int dy)
{
    const Pixel p = sample(in, dx, dy);
    return p.r / max(p.a, 1e-6f);
}

/// Gives the change of brightness.
Pixel sharpen(Area sharp, Area soft, Place at, Params k)
{
    const float own = gray_at(sharp, 0, 0);
    float low = own, high = own;
#pragma unroll
    for (int tap = 0; tap < 9; ++tap) {
        const int dx = (tap % 3 - 1) * k.spacing, dy = (tap / 3 - 1) * k.spacing;
        const float other = sample(sharp, dx, dy).a > 0 ? gray_at(sharp, dx, dy) : own;
        low = min(low, other), high = max(high, other);
    }
    const float wanted = own + 2 * k.amount * (own - gray_at(soft, 0, 0));
    const float change = mix(clamp(wanted, low, high), wanted, 0.1f + 0.9f * k.detail * k.detail) - own;

    // The blurred picture has a slope at edges, and hardly any in noise or on skin.
    const int step = k.spacing;
    const float slope = hypot(gray_at(soft, step, 0) - gray_at(soft, -step, 0), gray_at(soft, 0, step) - gray_at(soft, 0, -step));
    const float threshold = 0.15f * k.masking * k.masking;
    return rgba(change * smoothstep(0.3f * threshold, threshold, slope), 0, 0, 1);
}

Pixel add_change(Pixel p, Pixel change, Place at, Params k) { return offset_rgb(p, change.r); }
