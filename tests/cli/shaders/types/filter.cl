Pixel show(Pixel p, Place at, Params k)
{
    return rgba(text_letter(k.caption, k.caption.length - 1) / 255.f, k.weights.z + k.weights.w, k.span, 1);
}
