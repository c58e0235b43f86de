#ifndef SKIN_SMOOTHING_CONTRAST_H
#define SKIN_SMOOTHING_CONTRAST_H

/// The same mark has less contrast on dark skin, or in the shade.
float contrast_on(Pixel skin)
{
    return 0.15f + 0.6f * max(skin.g, 0);
}

#endif
