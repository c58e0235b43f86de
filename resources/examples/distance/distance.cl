// Two kernels that share a scratch buffer:
//
//     pixkiln apply a.png -o distance.png -f ./distance:other=b.png

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void squared_distance(read_only image2d_t a, read_only image2d_t b, global float *distances)
{
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    const float3 gap = read_imagef(a, nearest, at).xyz - read_imagef(b, nearest, at).xyz;
    distances[at.y * get_global_size(0) + at.x] = dot(gap, gap);
}

/// One work-group: each work-item adds up its share, and then they halve the list until one number is left.
kernel void add_up(global const float *values, uint count, local float *sums, global float *sum)
{
    const uint me = get_local_id(0), team = get_local_size(0);
    // Kahan's summation, since a float runs out of digits after a few million additions.
    float own = 0, lost = 0;
    for (uint i = me; i < count; i += team) {
        const float next = values[i] - lost, more = own + next;
        lost = (more - own) - next;
        own = more;
    }
    sums[me] = own;
    for (uint left = team / 2; left > 0; left /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < left)
            sums[me] += sums[me + left];
    }
    if (me == 0)
        *sum = sums[0];
}
