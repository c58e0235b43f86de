#pragma once

#include "core/base/matrix3.h"

#include <vector>

// The motion of the camera between two frames is a matrix that takes a position in one to the same point of the scene
// in the other. These functions find it from matched points, of which many may be wrong or lie on things that moved.

namespace pixkiln::merge {

enum class MotionModel {
    Similarity, ///< A shift, a rotation and a change of scale.
    Homography, ///< Also the change of perspective when a hand-held camera tilts.
};

/// One point of the scene in two frames. All lengths are in pixels at full size.
struct Match {
    QPointF from, to;
    double pixel = 1; ///< The size of a pixel in the reduced frames in which it was found.
    double error = 1; ///< How far off it is likely to be, even if it is right.

    double distanceUnder(const Matrix3 &motion) const;
    bool agreesWith(const Matrix3 &motion) const { return distanceUnder(motion) < pixel; }
};

/// The similarity that the most matches agree with, found by RANSAC. It needs no first guess, but is rough.
Matrix3 consensusMotion(const std::vector<Match> &matches);

/// Improves `motion` by iteratively reweighted least squares. `size` is that of the frames.
Matrix3 refinedMotion(Matrix3 motion, const std::vector<Match> &matches, MotionModel model, QSize size);

} // namespace pixkiln::merge
