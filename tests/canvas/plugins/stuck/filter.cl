Pixel stuck(Pixel p, Place at, Params k)
{
    volatile int forever = k.forever;
    while (forever) {
    }
    return p;
}
