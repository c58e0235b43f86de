// Reduces each square of PK_SIDE × PK_SIDE pixels to its sum, minimum (PK_MINIMUM) or maximum (PK_MAXIMUM). The host
// repeats this until one pixel is left. That makes a summation tree, so even a billion floats keep their precision.
// Constants: a factor for the result.

PK_INLINE float4 pk_join(float4 a, float4 b) { return PK_MINIMUM ? (a < b ? a : b) : PK_MAXIMUM ? (a > b ? a : b) : a + b; }

PK_MAIN
{
    const PkStage stage = PK_STAGE;
    const Picture in = stage.in0;
    const int x = region.x + get_global_id(0), y = region.y + get_global_id(1);
    if (x >= region.z || y >= region.w)
        return;
    const float4 nothing = PK_MINIMUM ? INFINITY : PK_MAXIMUM ? -INFINITY : 0;
    float4 all = nothing;
    for (int row = y * PK_SIDE; row < min((y + 1) * PK_SIDE, in.height); ++row) {
        float4 line = nothing;
        for (int column = x * PK_SIDE; column < min((x + 1) * PK_SIDE, in.width); ++column)
            line = pk_join(line, pk_raw_at(in, pk_index(in, column, row)));
        all = pk_join(all, line);
    }
    pk_finish_one(stage, all * constants[0], x, y);
}
