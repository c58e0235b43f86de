/// 0 up to `from`, rising evenly to 1 at `to`.
float ramp(float from, float to, float x) { return clamp((x - from) / (to - from), 0, 1); }

Pixel tilt_shift(Pixel p, Pixel slight, Pixel medium, Pixel full, Place at, Params k)
{
    const float dx = (at.u - k.center.x) * at.width, dy = (at.v - k.center.y) * at.height;
    const float away = fabs(dy * cos(k.angle) - dx * sin(k.angle)) / min(at.width, at.height);
    // The share of the full blur that is due here lies between two of the four pictures.
    const float share = ramp(k.focus, k.focus + k.transition, away);
    p = mix_pixel(p, slight, ramp(0, 0.2f, share));
    p = mix_pixel(p, medium, ramp(0.2f, 0.5f, share));
    return mix_pixel(p, full, ramp(0.5f, 1, share));
}
