Pixel duotone(Pixel p, Place at, Params k)
{
    // Brightness and contrast multiply the odds of paper against ink, and raise them to a power. Both ends stay.
    float y = clamp(gray(p), 0, 1), bare = k.gain * power(y, k.slope);
    float tone = bare / (bare + power(1 - y, k.slope));

    // The second ink stands in for the mix of dark ink and paper that is as bright as it, so it changes no tone.
    float span = gray(k.paper) - gray(k.dark_ink);
    float own = clamp(((gray(k.second_ink) - gray(k.dark_ink)) * span + 5e-5) / (span * span + 1e-4), 0.1, 0.9);
    vec3 tint = k.second_ink.rgb - mix(k.dark_ink.rgb, k.paper.rgb, own);
    // The most that a tone can take of it is the lesser of these two. A smooth minimum leaves no band at the peak.
    vec2 most = vec2(tone / own, (1 - tone) / (1 - own)), squares = most * most;
    float share = most.x * most.y / sqrt(length(squares));
    return vec4(mix(k.dark_ink.rgb, k.paper.rgb, tone) + k.coverage * share * tint, p.a);
}
