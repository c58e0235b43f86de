// A color is seen as three inks on white paper: cyan takes red away, magenta green, and yellow blue. Each family of
// colors changes those inks, as far as the pixel belongs to that family.

/// The change of red, green and blue that one family's sliders ask for.
vec3 inked(vec3 color, Params k, float cyan, float magenta, float yellow, float black)
{
    vec3 ink = 1 - color, more = (1 + vec3(cyan, magenta, yellow)) * (1 + black) - 1;
    return -clamp(k.method == METHOD_RELATIVE ? more * ink : more, -ink, color);
}

Pixel selective_color(Pixel p, Place at, Params k)
{
    vec3 c = clamp(p.rgb, 0, 1);
    float high = max(c.r, max(c.g, c.b)), low = min(c.r, min(c.g, c.b));
    // A color is as red as its red stands above both other channels, and as cyan as its red lies below both.
    vec3 primary = max(c - max(c.gbr, c.brg), 0), secondary = max(min(c.gbr, c.brg) - c, 0);
    float white = max(2 * low - 1, 0), black = max(1 - 2 * high, 0), neutral = 1 - abs(high - 0.5) - abs(low - 0.5);

    vec3 change = primary.r * inked(c, k, k.reds_cyan, k.reds_magenta, k.reds_yellow, k.reds_black)
                  + primary.g * inked(c, k, k.greens_cyan, k.greens_magenta, k.greens_yellow, k.greens_black)
                  + primary.b * inked(c, k, k.blues_cyan, k.blues_magenta, k.blues_yellow, k.blues_black)
                  + secondary.r * inked(c, k, k.cyans_cyan, k.cyans_magenta, k.cyans_yellow, k.cyans_black)
                  + secondary.g * inked(c, k, k.magentas_cyan, k.magentas_magenta, k.magentas_yellow, k.magentas_black)
                  + secondary.b * inked(c, k, k.yellows_cyan, k.yellows_magenta, k.yellows_yellow, k.yellows_black)
                  + white * inked(c, k, k.whites_cyan, k.whites_magenta, k.whites_yellow, k.whites_black)
                  + neutral * inked(c, k, k.neutrals_cyan, k.neutrals_magenta, k.neutrals_yellow, k.neutrals_black)
                  + black * inked(c, k, k.blacks_cyan, k.blacks_magenta, k.blacks_yellow, k.blacks_black);
    return vec4(p.rgb + change, p.a);
}
