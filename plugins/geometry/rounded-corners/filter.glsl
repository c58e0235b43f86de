// Each corner is a quarter of a superellipse, |x|ⁿ + |y|ⁿ = 1, which is a circle where n is 2.

Pixel round_corners(Pixel p, Place at, Params k)
{
    vec2 middle = vec2(at.width, at.height) / 2;
    vec2 into_corner = max(abs(vec2(at.x, at.y) - middle) - (middle - k.bend), 0) / max(k.bend, 0.01);
    vec2 powers = pow(into_corner, vec2(k.exponent));
    float beyond = (pow(powers.x + powers.y, 1 / k.exponent) - 1) * k.bend;
    return mix(p, k.color, clamp(beyond + 0.5, 0, 1) * float(min(into_corner.x, into_corner.y) > 0));
}
