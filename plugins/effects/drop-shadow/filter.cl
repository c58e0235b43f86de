Pixel drop_shadow(Pixel p, Pixel shadow, Place at, Params k)
{
    return over(p, with_alpha(k.color, k.color.a * shadow.a));
}
