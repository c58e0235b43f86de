Pixel match_color(Pixel p, Pixel mapped, Place at, Params k)
{
    vec3 shift = vec3(lookup(k.shifts, mapped.r, 0).r, lookup(k.shifts, mapped.g, 0).g, lookup(k.shifts, mapped.b, 0).b);
    Pixel change = vec4(mapped.rgb + shift - p.rgb, 0);
    return vec4(p.rgb + k.tone * gray(change) + k.color * (change.rgb - gray(change)), p.a);
}
