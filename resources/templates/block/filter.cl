// The first pass of plugin.json is a building block, which
// needs no code. This one gets a Pixel for each of its
// "inputs".
Pixel haze(Pixel p, Pixel blurred, Place at, Params k)
{
    const Pixel lighter = rgba(max(p.r, blurred.r), max(p.g, blurred.g), max(p.b, blurred.b), p.a);
    return mix_rgb(p, lighter, k.amount);
}
