#pragma once

#include "merge/raster.h"

namespace pixkiln::merge {

/// Joins what is sharp in aligned frames, which are added one by one and in any order.
///
/// Each frame is split into a Laplacian pyramid, and each level takes its detail from the frames that have the most of
/// it nearby (Burt and Adelson, 1983). Where several are equally sharp they are averaged, which lessens the noise.
class FocusBlend
{
public:
    void add(Raster<Rgba> frame);
    /// Call nothing else afterward.
    Raster<Rgba> take();

private:
    void addLevel(size_t level, Raster<Rgba> detail, const Raster<float> &sharpness);

    /// From fine to coarse. In place of alpha, each pixel has the sharpness of all the frames so far.
    std::vector<Raster<Rgba>> m_levels;
};

} // namespace pixkiln::merge
