// What a translated fragment shader needs of OpenGL: textures and derivatives.

/// The size is the full one, though in a preview the picture is smaller. Without a size, it is transparent.
typedef struct { Picture texels; int width, height, repeats; } Texture;

Picture no_texels(void)
{
    const Picture none = {0};
    return none;
}

Texture texture_of(Picture texels, float width, float height, int repeats)
{
    const Texture made = {texels, (int)width, (int)height, repeats};
    return made;
}

Pixel wrapped_texel(Picture texels, int column, int row)
{
    return fetch(texels, column < 0 ? texels.width - 1 : column < texels.width ? column : 0,
                 row < 0 ? texels.height - 1 : row < texels.height ? row : 0);
}

/// The offset is in texels.
Pixel sample_of(Texture texture, float u, float v, int right, int up)
{
    u += right ? (float)right / texture.width : 0, v = 1 - v - (up ? (float)up / texture.height : 0);
    const Picture texels = texture.texels;
    // These count from the texel before the first, since Mesa 25 picks the wrong texels for a negative position.
    const float x = clamp((texture.repeats ? fract(u) : u) * texels.width + 0.5f, !texture.repeats, texels.width + texture.repeats);
    const float y = clamp((texture.repeats ? fract(v) : v) * texels.height + 0.5f, !texture.repeats, texels.height + texture.repeats);
    const int column = (int)x, row = (int)y;
    const Pixel above = mix_pixel(wrapped_texel(texels, column - 1, row - 1), wrapped_texel(texels, column, row - 1), x - column);
    const Pixel below = mix_pixel(wrapped_texel(texels, column - 1, row), wrapped_texel(texels, column, row), x - column);
    return scale_pixel(mix_pixel(above, below, y - row), texture.width > 0);
}

Pixel texel_of(Texture texture, int column, int row, int right, int up)
{
    const float x = (column + right + 0.5f) / max(texture.width, 1), y = 1 - (row + up + 0.5f) / max(texture.height, 1);
    return scale_pixel(fetch(texture.texels, (int)(clamp(x, 0, 1) * texture.texels.width), (int)(clamp(y, 0, 1) * texture.texels.height)),
                       texture.width > 0);
}

/// A shader with derivatives runs for its neighbor across, for its neighbor along, and then for its own pixel. The first two
/// runs note each value whose derivative is asked for. Past the last place, derivatives are 0.
typedef struct { float noted[2][64]; int right, up, run, count; } Slopes;

/// `which` is 0 for dFdx, 1 for dFdy and 2 for fwidth.
float slope_of(void *state, float value, int which)
{
    Slopes *slopes = state;
    const int index = slopes->count++;
    if (index >= 64)
        return 0;
    if (slopes->run < 2) {
        slopes->noted[slopes->run][index] = value;
        return 0;
    }
    const float across = (slopes->noted[0][index] - value) * slopes->right, along = (slopes->noted[1][index] - value) * slopes->up;
    return which == 0 ? across : which == 1 ? along : fabs(across) + fabs(along);
}
