#ifndef ADJUST_STOPS_H
#define ADJUST_STOPS_H

/// Brightness in stops below white. The floor keeps the noise of the deepest shadows from counting as contrast.
float stops_of(Pixel linear)
{
    return log2(clamp(luminance(linear), 0, 5) + 0.01f);
}

#endif
