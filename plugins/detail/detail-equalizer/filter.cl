// Lee's filter peels five bands of detail off the brightness, from fine to coarse. At each scale it moves the pixel to
// the local mean where the variance is low, and leaves it where that is high, at an edge.

/// The band to peel off `rest`, from the moments that were blurred at its scale.
float band_of(float rest, Pixel moments, Params k)
{
    const Pixel mean = scale_rgb(moments, 1 / max(moments.a, 1e-6f));
    // In a wide window, a thin line adds little to the variance, but it stands out from the mean.
    const float detail = rest - mean.r, variance = max(mean.g - mean.r * mean.r, 0) + 0.25f * detail * detail;
    return detail / (1 + variance / (k.threshold * k.threshold));
}

/// At -1 a band is gone, and at 1 it is three times as strong.
float gain_of(float slider) { return slider < 0 ? slider : 2 * slider; }

Pixel equalize(Pixel p, Pixel mean0, Pixel mean1, Pixel mean2, Pixel mean3, Pixel mean4, Place at, Params k)
{
    const float y = clamp(gray(p), 0, 4);
    const float finest = band_of(y, mean0, k);
    const float fine = band_of(y - finest, mean1, k);
    const float medium = band_of(y - finest - fine, mean2, k);
    const float coarse = band_of(y - finest - fine - medium, mean3, k);
    const float coarsest = band_of(y - finest - fine - medium - coarse, mean4, k);
    const float change = gain_of(k.finest) * finest + gain_of(k.fine) * fine + gain_of(k.medium) * medium
                         + gain_of(k.coarse) * coarse + gain_of(k.coarsest) * coarsest;

    // The change eases off toward black and white instead of being clipped.
    const float room = max(change < 0 ? y : fabs(1 - y), 1e-6f);
    return offset_rgb(p, change * room / hypot(room, change));
}
