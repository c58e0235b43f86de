Pixel curves(Pixel p, Place at, Params k)
{
    return rgba(apply_curve(k.master, apply_curve(k.red, p.r)), apply_curve(k.master, apply_curve(k.green, p.g)),
                apply_curve(k.master, apply_curve(k.blue, p.b)), p.a);
}
