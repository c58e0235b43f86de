/// After the box, the middle of each square holds its mean.
Pixel pixelate(Area in, Place at, Params k)
{
    const float x = (floor(at.x / k.cell) + 0.5f) * k.cell, y = (floor(at.y / k.cell) + 0.5f) * k.cell;
    return sample_smooth(in, x - at.x, y - at.y);
}
