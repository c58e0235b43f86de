// shrink.cl cleans the luma. JPEG keeps the chroma far more coarsely, so that is rebuilt from the clean luma: in each
// neighborhood it is fitted as a line of the luma, as in the guided filter of He, Sun and Tang.

/// The luma in red, and the differences of blue and red from it in green and blue.
Pixel to_luma_chroma(Pixel p, Place at, Params k) { return rgba(gray(p), p.b - gray(p), p.r - gray(p), p.a); }

Pixel products(Pixel p, Place at, Params k) { return scale_rgb(p, unpremultiply(p).r); }

/// What is transparent gets the color around it, so that a cutout has no edge to ring.
Pixel fill_in(Pixel p, Pixel means, Place at, Params k) { return with_alpha(add_pixel(p, unpremultiply(means), 1 - p.a), p.a); }

/// How the luma and the chroma should change. The chroma moves no further than JPEG can have moved it.
Pixel changes(Pixel filled, Pixel clean, Pixel means, Pixel mean_products, Place at, Params k)
{
    const Pixel mean = unpremultiply(means);
    const Pixel covariance = add_pixel(unpremultiply(mean_products), mean, -mean.r);
    const Pixel fitted = add_pixel(mean, covariance, (clean.r - mean.r) / (max(covariance.r, 0) + 5e-4f));
    const float blue = fitted.g - clean.g, red = fitted.b - clean.b;
    const float share = filled.a * k.color_limit * rsqrt(k.color_limit * k.color_limit + blue * blue + red * red + 1e-12f);
    return rgba(clean.r - filled.r, share * blue, share * red, 0);
}

/// Over a wider area JPEG has the chroma right, so the blurred change is taken back.
Pixel apply_changes(Pixel p, Pixel change, Pixel drift, Place at, Params k)
{
    const float blue = change.g - drift.g, red = change.b - drift.b;
    return offset_rgb(add_pixel(p, rgba(red, -(0.299f * red + 0.114f * blue) / 0.587f, blue, 0), 1), change.r);
}
