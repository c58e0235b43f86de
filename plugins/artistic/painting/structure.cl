float product(Pixel a, Pixel b) { return a.r * b.r + a.g * b.g + a.b * b.b + a.a * b.a; }

/// The structure tensor: the cosine and sine parts of twice the gradient's angle, and their length. After a blur, the parts
/// are shorter than that length wherever the picture has no clear direction.
Pixel structure(Area photo, Place at, Params k)
{
    const Pixel across = add_pixel(sample(photo, 1, 0), sample(photo, -1, 0), -1);
    const Pixel down = add_pixel(sample(photo, 0, 1), sample(photo, 0, -1), -1);
    const float xx = product(across, across), yy = product(down, down);
    return scale_pixel(rgba(xx - yy, 2 * product(across, down), xx + yy, 0), k.radius * k.radius);
}
