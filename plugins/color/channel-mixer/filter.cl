float mixed(Pixel p, Matrix m, int row)
{
    return entry(m, row, 0) * p.r + entry(m, row, 1) * p.g + entry(m, row, 2) * p.b;
}

Pixel channel_mixer(Pixel p, Place at, Params k)
{
    return rgba(mixed(p, k.matrix, 0), mixed(p, k.matrix, 1), mixed(p, k.matrix, 2), p.a);
}
