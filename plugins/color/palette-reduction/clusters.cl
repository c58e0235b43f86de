// Finds the palette by the method of Linde, Buzo and Gray (1980). It starts with one color. Then it splits the colors that
// fit their samples worst, lets all colors settle by k-means, and repeats that until there are enough.

/// The eye is most sensitive to a difference in green. filter.cl has the same weights.
float error_of(float3 d) { return 3 * d.x * d.x + 4 * d.y * d.y + 2 * d.z * d.z; }

/// Gives each sample to the nearest color. `last` is the index of the last color so far.
kernel void assign(global const float4 *samples, int count, global const float4 *palette, global const int *last,
                   global int *owners)
{
    if (get_global_id(0) >= count)
        return;
    const float3 color = samples[get_global_id(0)].xyz;
    float least = INFINITY;
    int owner = 0;
    for (int i = 0; i <= *last; ++i) {
        const float error = error_of(color - palette[i].xyz);
        owner = error < least ? i : owner;
        least = fmin(error, least);
    }
    owners[get_global_id(0)] = owner;
}

/// Moves each color to the mean of its samples. Its spread is the way to the farthest of them, and in w their whole error.
kernel void recenter(global const float4 *samples, int count, global const int *owners, global const int *last,
                     global float4 *palette, global float4 *spreads)
{
    const int own = get_global_id(0);
    if (own > *last)
        return;
    const float3 center = palette[own].xyz;
    float4 sum = 0, spread = 0;
    float most = 0;
    for (int i = 0; i < count; ++i) {
        if (owners[i] != own)
            continue;
        const float3 away = samples[i].xyz - center;
        const float weight = samples[i].w, error = weight * error_of(away);
        sum += weight * (float4)(away, 1);
        spread = (float4)(error > most ? away : spread.xyz, spread.w + error);
        most = fmax(error, most);
    }
    palette[own] = (float4)(center + sum.xyz / fmax(sum.w, 1e-9f), 1);
    spreads[own] = spread;
}

kernel void split(global float4 *palette, global float4 *spreads, global int *last, int wanted)
{
    const int before = *last;
    for (int added = before + 1; added < wanted; ++added) {
        int worst = 0;
        for (int i = 1; i <= before; ++i)
            worst = spreads[i].w > spreads[worst].w ? i : worst;
        palette[added] = palette[worst] + (float4)(0.1f * spreads[worst].xyz, 0);
        spreads[worst] = 0;
    }
    *last = wanted - 1;
}
