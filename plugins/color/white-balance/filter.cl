// Von Kries's rule: another light is a gain on each channel. These keep the luminance of the neutral color.
Pixel white_balance(Pixel p, Place at, Params k)
{
    const float darkest = 0.001f;
    const Pixel from = rgba(max(k.neutral.r, darkest), max(k.neutral.g, darkest), max(k.neutral.b, darkest), 1);
    const Pixel light = rgba(k.red, k.green, k.blue, 1), to = scale_rgb(light, luminance(from) / luminance(light));
    return rgba(p.r * (to.r / from.r), p.g * (to.g / from.g), p.b * (to.b / from.b), p.a);
}
