// One pass of a fragment shader. source/shaders/fragmentshader.cpp fills in the words in capitals.

Pixel runNUMBER(Pixel p, Place at, Params k, float right, float up, Slopes *slopes)
{
    const Point size = xy(SIZE);
    const float width = size.x, height = size.y, u = at.u + right / width, v = 1 - at.v + up / height;
    const float x = at.x * (width / at.width) + right, y = (at.height - at.y) * (height / at.height) + up;
GLOBALS
    g.own = p;
    g.slopes = slopes;
BINDINGS
    ENTRY(&g);
    return scale_pixel(COLOR, !g.discarded);
}

Pixel passNUMBER(OWN_PIXEL Place at, Params k)
{
    NO_PIXEL
#if HAS_SLOPES
    // As on a GPU, the neighbors are those in the same square of 2 × 2 pixels.
    Slopes slopes = {.right = 1 - 2 * (at.column & 1), .up = 1 - 2 * (((int)at.height - 1 - at.row) & 1)};
    Pixel color;
    for (slopes.run = 0; slopes.run < 3; ++slopes.run, slopes.count = 0)
        color = runNUMBER(p, at, k, (slopes.run == 0) * slopes.right, (slopes.run == 1) * slopes.up, &slopes);
#else
    const Pixel color = runNUMBER(p, at, k, 0, 0, 0);
#endif
    return FINISH;
}
