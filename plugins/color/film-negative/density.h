#ifndef FILM_NEGATIVE_DENSITY_H
#define FILM_NEGATIVE_DENSITY_H

/// How many stops of light the film holds back in each channel.
Pixel density_of(Pixel p)
{
    return rgba(-log2(max(p.r, 1e-4f)), -log2(max(p.g, 1e-4f)), -log2(max(p.b, 1e-4f)), p.a);
}

#endif
