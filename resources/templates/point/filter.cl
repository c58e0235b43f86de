// A point function makes each pixel from that pixel alone.
// Channels run from 0 to 1, and `k` holds the parameters of
// plugin.json.
Pixel tint(Pixel p, Place at, Params k)
{
    return mix_rgb(p, scale_rgb(k.color, gray(p)), k.amount);
}
