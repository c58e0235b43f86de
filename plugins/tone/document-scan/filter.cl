// A photo of a page is the ink times the light on the paper, so dividing by the bare paper leaves the ink. The paper is found
// by a morphological closing: a maximum wipes out the writing, and a minimum puts the edges of shadows back where they were.

Pixel divided(Pixel p, Pixel by) { return rgba(p.r / max(by.r, 0.02f), p.g / max(by.g, 0.02f), p.b / max(by.b, 0.02f), p.a); }

/// The narrow closing follows shadows closely, but it also sinks into pictures and logos. Those are more colorful or darker
/// than a shadow. A third closing then adds their pale parts.
Pixel find_figures(Pixel narrow, Pixel wide, Place at, Params k)
{
    const Pixel ratio = divided(narrow, wide);
    const float tint = 1 - min_rgb(ratio) / max(max_rgb(ratio), 1e-3f);
    return rgba(max(smoothstep(0.2f, 0.3f, tint), smoothstep(0.4f, 0.3f, gray(ratio))), 0, 0, 1);
}

Pixel find_paper(Pixel narrow, Pixel wide, Pixel figures, Place at, Params k) { return mix_pixel(narrow, wide, figures.r); }

float leveled(float value, Params k)
{
    const float black = 0.3f * k.darken;
    return power(clamp((value - black) / (k.white - black), 0, 1), 1 + 0.8f * k.darken);
}

Pixel clean(Pixel p, Pixel paper, Place at, Params k)
{
    const Pixel ink = divided(p, paper);
    const float tone = leveled(gray(ink), k);
    // Black and white keeps a thin soft rim, so that letters are not jagged.
    const float plain = k.mode == MODE_BLACK_AND_WHITE ? smoothstep(0.5f, 0.8f, tone) : tone;
    // Faint color is noise, or a fringe of the lens.
    const float colorful = k.mode == MODE_COLOR ? smoothstep(0.05f, 0.14f, max_rgb(ink) - min_rgb(ink)) : 0;
    return mix_pixel(rgba(plain, plain, plain, p.a), rgba(leveled(ink.r, k), leveled(ink.g, k), leveled(ink.b, k), p.a), colorful);
}
