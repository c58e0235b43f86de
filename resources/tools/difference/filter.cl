typedef struct { float x, y, z; } Xyz;
typedef struct { float l, a, b; } Lab;

/// One value that was stored at two depths may differ in a float's last bit, which is no difference.
float apart(float a, float b)
{
    const float size = fabs(a - b);
    return size > 2.5e-7f * fabs(a) ? size : 0;
}

Pixel gap(Pixel p, Place at, Params k)
{
    const Pixel q = fetch(k.other, at.column, at.row);
    return rgba(apart(p.r, q.r), apart(p.g, q.g), apart(p.b, q.b), apart(p.a, q.a));
}

Pixel square(Pixel p, Place at, Params k)
{
    const Pixel d = gap(p, at, k);
    return rgba(d.r * d.r, d.g * d.g, d.b * d.b, d.a * d.a);
}

/// Black where the pictures agree. A difference in alpha shows as gray.
Pixel picture(Pixel p, Place at, Params k)
{
    const Pixel d = gap(p, at, k);
    return scale_rgb(rgba(max(d.r, d.a), max(d.g, d.a), max(d.b, d.a), 1), k.gain);
}

float light(float v, Matrix curve)
{
    const float curved = power(entry(curve, 0, 1) * fabs(v) + entry(curve, 0, 2), entry(curve, 0, 0));
    return fabs(v) < entry(curve, 0, 4) ? entry(curve, 0, 3) * v : copysign(curved, v);
}

Xyz xyz_of(Pixel p, Params k)
{
    const float r = light(p.r, k.curve), g = light(p.g, k.curve), b = light(p.b, k.curve);
    const Matrix m = k.to_xyz;
    const Xyz xyz = {entry(m, 0, 0) * r + entry(m, 0, 1) * g + entry(m, 0, 2) * b,
                     entry(m, 1, 0) * r + entry(m, 1, 1) * g + entry(m, 1, 2) * b,
                     entry(m, 2, 0) * r + entry(m, 2, 1) * g + entry(m, 2, 2) * b};
    return xyz;
}

float lab_curve(float t) { return t > 216.f / 24389 ? cbrt(t) : t * (841.f / 108) + 4.f / 29; }

/// CIE 1976 L*a*b*, under D50.
Lab lab_of(Xyz c)
{
    const float x = lab_curve(c.x / 0.9642f), y = lab_curve(c.y), z = lab_curve(c.z / 0.8249f);
    const Lab lab = {116 * y - 16, 500 * (x - y), 200 * (y - z)};
    return lab;
}

float length_of(float x, float y, float z) { return sqrt(x * x + y * y + z * z); }

/// Red is the distance in XYZ, and green the distance in L*a*b*, which is CIE 1976 delta E.
Pixel color(Pixel p, Place at, Params k)
{
    const Xyz a = xyz_of(p, k), b = xyz_of(fetch(k.other, at.column, at.row), k);
    const Lab c = lab_of(a), d = lab_of(b);
    const Pixel distances = rgba(length_of(a.x - b.x, a.y - b.y, a.z - b.z), length_of(c.l - d.l, c.a - d.a, c.b - d.b), 0, 1);
    return scale_rgb(distances, max_rgb(gap(p, at, k)) > 0 ? 1 : 0);
}
