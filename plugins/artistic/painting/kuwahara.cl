// The anisotropic Kuwahara filter of Kyprianidis, Kang and Döllner (2009). An ellipse is laid along the edge at each pixel
// and cut into eight sectors, and the pixel takes the color of the calmest ones. It runs on a copy of the picture in which
// the brush has a radius of at most nine pixels.

typedef struct { global const float4 *pixels; int2 size, place; } Photo;
typedef struct { float4 mean, square; } Moments;

/// The color at an offset from the work-item's own pixel, interpolated.
static inline float4 color_at(Photo photo, float x, float y)
{
    const int left = (int)(x + 64) - 64, top = (int)(y + 64) - 64;
    const int x0 = clamp(photo.place.x + left, 0, photo.size.x - 1), x1 = clamp(photo.place.x + left + 1, 0, photo.size.x - 1);
    global const float4 *above = photo.pixels + photo.size.x * clamp(photo.place.y + top, 0, photo.size.y - 1);
    global const float4 *below = photo.pixels + photo.size.x * clamp(photo.place.y + top + 1, 0, photo.size.y - 1);
    const float4 upper = above[x0] + (x - left) * (above[x1] - above[x0]), lower = below[x0] + (x - left) * (below[x1] - below[x0]);
    return upper + (y - top) * (lower - upper);
}

/// Averages along the way from the center to a point on the ellipse.
static inline Moments ray(Photo photo, float2 rim)
{
    const float weights[4] = {0.3f, 0.33f, 0.24f, 0.13f};
    Moments sum = {(float4)(0), (float4)(0)};
    for (int i = 0; i < 4; ++i) {
        const float4 color = color_at(photo, rim.x * (0.15f + 0.25f * i), rim.y * (0.15f + 0.25f * i));
        sum.mean += weights[i] * color;
        sum.square += weights[i] * color * color;
    }
    return sum;
}

/// Turns by a sixteenth of a circle.
static inline float2 turned(float2 v) { return 0.92387953f * v + 0.38268343f * (float2)(-v.y, v.x); }

kernel void kuwahara(global const float4 *pixels, global const float4 *tensors, global float4 *result, int2 size, float radius,
                     float flow, float sharpness)
{
    const Photo photo = {pixels, size, (int2)(get_global_id(0), get_global_id(1))};
    if (photo.place.x >= size.x)
        return;
    const int own = photo.place.y * size.x + photo.place.x;
    const float4 tensor = tensors[own];
    const float strength = sqrt(tensor.x * tensor.x + tensor.y * tensor.y), cosine = tensor.x / (strength + 1e-9f);
    const float2 normal = (float2)(sqrt(fabs(1 + cosine) / 2), copysign(sqrt(fabs(1 - cosine) / 2), tensor.y));
    const float stretch = 1 + 1.4f * flow * fmin(strength / (fabs(tensor.z) + 1e-3f), 1.f);
    const float2 across = radius / stretch * normal, along = radius * stretch * (float2)(-normal.y, normal.x);

    Moments rays[16];
    float2 way = (float2)(1, 0);
    for (int i = 0; i < 16; ++i, way = turned(way))
        rays[i] = ray(photo, way.x * across + way.y * along);

    // A sector is one ray and a share of its two neighbors. Variances below `calm` all count alike.
    const float calm = 1e-4f + 0.02f * (1 - sharpness) * (1 - sharpness) * (1 - sharpness) * (1 - sharpness);
    float4 sum = 0;
    float total = 0;
    for (int i = 0; i < 16; i += 2) {
        const Moments before = rays[(i + 15) % 16], after = rays[i + 1];
        const float4 mean = 0.3f * (before.mean + after.mean) + 0.4f * rays[i].mean;
        const float4 variance = 0.3f * (before.square + after.square) + 0.4f * rays[i].square - mean * mean;
        const float share = calm / (calm + clamp(variance.x + variance.y + variance.z + variance.w, 0.f, 10.f));
        const float weight = (fabs(mean.w) + 1e-4f) * share * share * share * share;
        sum += weight * mean;
        total += weight;
    }
    result[own] = sum / total;
}
