// Lateral chromatic aberration: the lens draws red and blue at slightly other sizes than green.
Pixel align_channels(Area in, Place at, Params k)
{
    const float dx = at.width / 2 - at.x, dy = at.height / 2 - at.y;
    const Pixel red = sample_smooth(in, dx * k.red_shift, dy * k.red_shift);
    const Pixel blue = sample_smooth(in, dx * k.blue_shift, dy * k.blue_shift);
    // Where a moved channel is transparent, the pixel's own shows through.
    const Pixel p = unpremultiply(sample(in, 0, 0));
    return premultiply(rgba(red.r + (1 - red.a) * p.r, p.g, blue.b + (1 - blue.a) * p.b, p.a));
}

// The first radial term of Brown's model, zoomed so that the result just touches the edge of the picture.
Point straighten(Place at, Params k)
{
    const float dx = at.x - at.width / 2, dy = at.y - at.height / 2;
    const float factor = k.zoom * (1 - k.bend * (dx * dx + dy * dy));
    return xy(at.width / 2 + dx * factor, at.height / 2 + dy * factor);
}
