// Frequency separation: the picture is a blurred base plus its pores. Only the base is evened out.

#include "contrast.h"

/// Skin of every complexion has a hue from pink to orange, and is not gray. Only toward orange may it be vivid.
float skin_color(Pixel p)
{
    const float degrees = 360 * fract(to_hsl(p).h + 0.5f) - 180, saturation = 1 - min_rgb(p) / max(max_rgb(p), 0.01f);
    const float most = 0.5f + 0.45f * smoothstep(0, 20, degrees);
    return smoothstep(-35, -10, degrees) * smoothstep(58, 40, degrees) * smoothstep(0.04f, 0.12f, saturation)
           * smoothstep(most + 0.15f, most, saturation) * smoothstep(0.04f, 0.12f, max_rgb(p));
}

Pixel smooth_skin(Pixel p, Pixel base, Pixel even, Pixel texture, Place at, Params k)
{
    // Whatever their color, eyes are unlike their surroundings, and hair has far stronger fine detail than pores are.
    const float limit = k.threshold * contrast_on(base);
    const float skin = (k.only_skin ? skin_color(even) : 1) * smoothstep(0.05f, 0.35f, even.a)
                       * smoothstep(0.22f * limit, 0.09f * limit, sqrt(max(texture.r, 0)));
    const Pixel change = add_pixel(add_pixel(even, base, -1), add_pixel(p, base, -1), k.pores - 1);
    return with_alpha(mix_pixel(add_pixel(p, change, k.amount * skin), rgba(skin, skin, skin, 1), k.show), p.a);
}
