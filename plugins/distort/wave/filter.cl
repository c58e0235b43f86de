Point wave(Place at, Params k)
{
    const float c = cos(k.angle), s = sin(k.angle);
    const float shift = k.amplitude * sin((at.x * c + at.y * s) * (2 * PI / k.wavelength) - k.phase);
    return xy(at.x + shift * s, at.y - shift * c);
}
