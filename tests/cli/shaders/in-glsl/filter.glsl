Pixel ramp(Place at, Params k) { return vec4(at.u, at.v, 0.5, 1); }

Point lean(Place at, Params k) { return mat2(1, 0, 0.1, 0.9) * vec2(at.x, at.y); }

Pixel smear(Area source, Place at, Params k)
{
    int radius = int(k.radius);
    vec4 sum = vec4(0);
    for (int dx = -radius; dx <= radius; ++dx)
        sum += sample(source, dx, 0);
    return sum / float(2 * radius + 1);
}

Pixel grade(Pixel p, Pixel light, Place at, Params k)
{
    vec3 c = mat3(0.8, 0.1, 0.1, 0.2, 0.7, 0.1, 0, 0.2, 0.8) * p.rgb * k.tint.rgb;
    return vec4(clamp(mix(c, light.rgb, gray(p)), k.levels.low, k.levels.high), p.a);
}
