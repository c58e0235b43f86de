// An area function reads around its pixel, as far as the pass's
// "reach" in plugin.json. Colors come and go multiplied by
// their alpha, so that those of transparent pixels do not
// bleed.
Pixel crisp(Area in, Place at, Params k)
{
    const float d = k.distance;
    const Pixel across = mix_pixel(sample_smooth(in, -d, 0), sample_smooth(in, d, 0), 0.5f);
    const Pixel down = mix_pixel(sample_smooth(in, 0, -d), sample_smooth(in, 0, d), 0.5f);
    const Pixel own = unpremultiply(sample(in, 0, 0)), around = mix_pixel(across, down, 0.5f);
    return premultiply(mix_rgb(own, unpremultiply(around), -k.amount * around.a));
}
