#pragma once

#include "core/recipe.h"
#include "core/timings.h"

#include <QRect>

namespace pixkiln {

/// Overrides of the engine's own choices, for tests and benchmarks. None of them changes the picture.
struct Tuning {
    bool fuse = true;
    int tileSide = 0;           ///< Square tiles of this side; 0 lets the engine choose.
    bool asDiscreteGpu = false; ///< Use a GPU's schedules and transfers on any device.
    qint64 allocationBytes = 0; ///< Pretend that no buffer can be larger; 0 for the device's own limit.
};

/// A picture to render.
struct RenderRequest {
    Image source;
    Recipe recipe;
    Filters filters; ///< Must hold the filter of every enabled step.
    Assets assets;   ///< Must hold every path of filesUsed().

    /// Above 0 and at most 1. The result then has scaledSize() of its full size, and lengths shrink to match.
    double scale = 1;
    /// The part to render, in pixels of the scaled result, to which it is clipped. Null for all of it.
    QRect region;
    Depth depth = Depth::Bits8;
    /// For previews: passes that did not change since an earlier request are not run again, and steps run unfused
    /// while their fused program builds.
    bool interactive = false;
    /// Render the mask of this step, white where it applies, in the shape of the result. -1 for the picture.
    int maskOfStep = -1;
    Tuning tuning;
};

struct Rendering {
    Image image; ///< The pixels of `region`, in the source's color space.
    QSize size;  ///< Of the whole scaled result.
    QRect region;
    Timings timings;
};

} // namespace pixkiln
