// Richardson and Lucy's method blurs a guess at the sharp picture, and corrects the guess by the blurred ratio of the
// photo to that. Each guess runs ahead of the last estimate, as Biggs and Andrews proposed, so fewer rounds are
// needed. A little of the total variation is taken away in each round (Dey and others), which calms noise.

/// Added to all light, so that ratios stay tame in the deepest shadows.
#define VEIL 0.02f

Pixel at_least(Pixel p, Pixel least) { return rgba(max(p.r, least.r), max(p.g, least.g), max(p.b, least.b), max(p.a, least.a)); }

/// Alpha is sharpened along with the premultiplied colors, so that dividing by it at the end leaves no rim.
Pixel start(Pixel p, Place at, Params k) { return premultiply(at_least(offset_rgb(p, VEIL), rgba(1e-4f, 1e-4f, 1e-4f, 0))); }

Pixel same(Pixel p, Place at, Params k) { return p; }

Pixel look_ahead(Pixel last, Pixel before, Place at, Params k)
{
    return at_least(mix_pixel(last, before, -(k.turn - 1.f) / (k.turn + 0.5f)), scale_pixel(last, 0.25f));
}

Pixel ratio(Pixel seen, Pixel blurred, Place at, Params k)
{
    const Pixel b = at_least(blurred, rgba(1e-9f, 1e-9f, 1e-9f, 1e-9f));
    return rgba(seen.r / b.r, seen.g / b.g, seen.b / b.b, seen.a / b.a);
}

/// Moves `sum` toward a neighbor: in proportion to a difference as small as noise, and no further for an edge.
Pixel add_pull(Pixel sum, Pixel own, Pixel other, float noise)
{
    const Pixel step = add_pixel(other, own, -1);
    const float level = max(own.r + own.g + own.b + other.r + other.g + other.b, 1e-9f);
    const float contrast = (step.r * step.r + step.g * step.g + step.b * step.b) / level;
    return add_pixel(sum, step, 0.1f * noise * rsqrt(contrast + noise * noise + 1e-12f));
}

Pixel correct(Area guess, Area factors, Place at, Params k)
{
    const Pixel own = sample(guess, 0, 0), factor = sample(factors, 0, 0);
    Pixel next = rgba(own.r * factor.r, own.g * factor.g, own.b * factor.b, own.a * factor.a);
    next = add_pull(next, own, sample(guess, -1, 0), k.noise);
    next = add_pull(next, own, sample(guess, 1, 0), k.noise);
    next = add_pull(next, own, sample(guess, 0, -1), k.noise);
    next = add_pull(next, own, sample(guess, 0, 1), k.noise);
    return at_least(next, scale_pixel(own, 0.1f));
}

Pixel finish(Pixel p, Pixel estimate, Place at, Params k)
{
    const Pixel sharp = offset_rgb(scale_rgb(estimate, 1 / max(estimate.a, 1e-4f)), -VEIL);
    return mix_rgb(p, sharp, smoothstep(0, 0.1f, estimate.a));
}
