#pragma once

#include "merge/response.h"

namespace pixkiln::merge {

/// The light of a scene, as a weighted mean of the frames of a bracket that are added one by one. It shows the moment
/// of the reference frame: another frame counts only where it agrees with what is known already, so there are no
/// ghosts.
///
/// All frames are aligned, and hold the values of their files.
class RadianceMap
{
public:
    RadianceMap(Raster<Rgba> reference, const Response &response);

    /// `stops` is how much brighter than the reference the frame is, in each channel. Add the darker frames first and
    /// then the brighter ones, each in order of their distance from the reference.
    void add(Raster<Rgba> frame, const std::array<double, 3> &stops);

    /// The linear light, on the scale of the reference frame times `gain`. Call nothing else afterward.
    Raster<Rgba> take(float gain);

private:
    struct Exposure;
    struct Masks;

    Exposure toLight(Raster<Rgba> &frame, const std::array<double, 3> &stops) const;
    Masks findMovement(const Raster<Rgba> &frame, const Exposure &exposure) const;

    const Response &m_response;
    Raster<Rgba> m_light; ///< In place of alpha, the sum of the weights.
    /// 1 where some frame has measured the light, and 0 where all so far were clipped, so that it is a lower bound.
    Raster<float> m_measured;
    int m_cellSide;                  ///< Movement is looked for in squares of this many pixels, which evens out noise.
    Raster<float> m_longestExposure; ///< For each square, the longest exposure that has gone into it.
    float m_referenceCeiling = 1, m_highestCeiling = 1;
};

} // namespace pixkiln::merge
