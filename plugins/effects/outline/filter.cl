// Each pixel of the shape carries a dome of the height r² - dx² - dy², and the outline is the ground that the domes cover.
// The two squares are independent, so the highest dome is found by one search down and one across. That is the exact
// Euclidean distance transform of Saito and Toriwaki.

/// A partly covered pixel has a slightly smaller dome, which carries a smooth edge over to the outline. A faint one has none.
Pixel domes(Pixel p, Place at, Params k)
{
    const float radius = p.a > 0.2f ? k.width + p.a : 0;
    return rgba(radius * radius, 0, 0, 1);
}

Pixel highest_down(Area in, Place at, Params k)
{
    float height = 0;
    for (int dy = -k.span; dy <= k.span; ++dy)
        height = max(height, sample(in, 0, dy).r - dy * dy);
    return rgba(height, 0, 0, 1);
}

Pixel highest_across(Area in, Place at, Params k)
{
    float height = 0;
    for (int dx = -k.span; dx <= k.span; ++dx)
        height = max(height, sample(in, dx, 0).r - dx * dx);
    return rgba(height, 0, 0, 1);
}

Pixel outline(Pixel p, Pixel height, Place at, Params k)
{
    const float distance = sqrt(max(k.rim * k.rim - height.r, 0));
    return over(p, with_alpha(k.color, k.color.a * clamp(k.rim - distance, 0, min(k.width, 1))));
}
