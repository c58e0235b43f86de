#pragma once

#include <algorithm>
#include <cmath>

/// Four channels of 8 bits in the order B, G, R, A, with no padding.
struct PeerPicture {
    unsigned char *pixels;
    int width;
    int height;
};

/// Does the job of that name in jobs.cpp, as fast as the peer can. False if it has no way to.
///
/// A peer on a GPU keeps `in` there. Given `deviceMs`, it leaves the result there too, and says how long the device
/// took.
extern "C" bool runPeerJob(const char *job, PeerPicture in, PeerPicture out, double *deviceMs);

/// The color matrices of two jobs, for that order of channels.
constexpr float saturationMatrix[16] = {1.443F,  -0.2935F, -0.1495F, 0, -0.057F, 1.2065F, -0.1495F, 0,
                                        -0.057F, -0.2935F, 1.3505F,  0, 0,       0,       0,        1};
constexpr float mixerMatrix[16] = {0.9F, 0.05F, 0.05F, 0, 0.05F, 0.9F, 0.05F, 0, 0.05F, 0.05F, 0.9F, 0, 0, 0, 0, 1};

inline double smoothStep(double t)
{
    t = std::clamp(t, 0., 1.);
    return t * t * (3 - 2 * t);
}

/// The curve of the five adjustments.
inline double gentleCurve(double v)
{
    return (v + smoothStep(v)) / 2;
}
