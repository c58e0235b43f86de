// A warp function says where in the input each pixel comes
// from, and the engine samples it there. The place must be
// within the pass's "reach" in plugin.json; without a reach, it
// may be anywhere.
Point sway(Place at, Params k)
{
    return xy(at.x + k.depth * sin(2 * PI * at.y / k.period), at.y);
}
