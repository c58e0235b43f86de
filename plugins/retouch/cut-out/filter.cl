// A pixel on the edge is a mix of the subject and the background. The means of both nearby say what that mix should look
// like, and only the rest of the pixel is its own (Forte and Pitié's blur fusion).

/// The purest pixels count most.
Pixel weighted(Pixel p, float share)
{
    const float cube = share * share * share;
    return scale_pixel(with_alpha(p, 1), p.a * (cube * cube + 1e-3f * share));
}

Pixel mean_of(Pixel sums) { return scale_rgb(sums, 1 / max(sums.a, 1e-9f)); }

Pixel subject(Pixel p, Pixel mask, Place at, Params k) { return weighted(p, mask.r); }
Pixel background(Pixel p, Pixel mask, Place at, Params k) { return weighted(p, 1 - mask.r); }

Pixel cut_out(Pixel p, Pixel mask, Pixel front, Pixel back, Place at, Params k)
{
    const float share = clamp(mask.r, 0, 1);
    const Pixel own = add_pixel(p, mix_rgb(mean_of(back), mean_of(front), share), -1);
    const Pixel clean = add_pixel(mean_of(front), own, share);
    return with_alpha(mix_rgb(p, clean, share < 0.999f ? k.defringe : 0), p.a * share);
}
