#pragma once

#include "core/recipe/recipe.h"
#include "core/request/timings.h"

#include <QRect>

namespace pixkiln {

/// Overrides of the engine's own choices, for tests and benchmarks. None of them changes the picture.
struct Tuning {
    bool fuse = true;
    int tileSide = 0;           ///< Square tiles of this side; 0 lets the engine choose.
    bool asDiscreteGpu = false; ///< Use a GPU's schedules and transfers on any device.
    qint64 allocationBytes = 0; ///< Pretend that no buffer can be larger; 0 for the device's own limit.
    bool runNeutral = false;    ///< Run the passes of neutral steps, which are otherwise skipped.
};

/// What a plugin's author may ask for beside the picture, or in its place.
struct Inspection {
    /// Ways to run `step` that bring mistakes to light.
    enum class Watch {
        None,
        Values, ///< A hand-written kernel's output is not clamped.
        Gaps,   ///< A kernel's output starts white, and every reach is 16 pixels wider.
    };

    StepId step;
    /// Render what this pass of `step` makes, by its index in the manifest, in place of the result; -1 for the result.
    int pass = -1;
    Watch watch = Watch::None;
    bool sources = false; ///< Fill in Rendering::sources.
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
    /// The color space of the result, such as a display's or a file's; without it, the source's. The conversion comes
    /// before the rounding to `depth`, so the pixels are rounded only once.
    std::optional<ColorSpace> space;
    /// For a display that no ColorSpace describes: a packed LUT that takes the values on from `space`.
    Image displayTable;
    /// For previews: passes that did not change since an earlier request are not run again, and steps run unfused
    /// while their fused program builds.
    bool interactive = false;
    /// Render the mask of this step, white where it applies, in the shape of the result. Null for the picture.
    StepId maskOfStep;
    Tuning tuning;
    Inspection inspection;
};

/// A scratch buffer that a hand-written kernel asked to have shown.
struct Readback {
    StepId step;
    QString name;
    bool asJson = false; ///< Shown as JSON rather than as a line of numbers.
    int lanes = 1;       ///< Numbers in each element.
    QList<double> values;
};

/// The OpenCL text that was built for one launch.
struct ProgramSource {
    QString name; ///< As in its Timing.
    QList<StepId> steps;
    QString text;
};

/// What the worker holds after a render, and what it has been spared since it started.
struct DeviceUse {
    qint64 bytes = 0;   ///< In buffers on the device.
    qint64 objects = 0; ///< Live OpenCL buffers and programs.
    qint64 programsCompiled = 0;
    qint64 programsFound = 0; ///< In the cache, in memory or on disk.
    qint64 passesRun = 0;
    qint64 passesFound = 0; ///< Kept from an earlier preview.
};

struct Rendering {
    Image image; ///< The pixels of `region`, in the color space that was asked for. Null if it misses the picture.
    QSize size;  ///< Of the whole scaled result.
    QRect region;
    Timings timings;
    DeviceUse use;
    QStringList notices; ///< For the user, such as that another device took over.
    QString printed;     ///< The start of what kernels printed.
    QList<Readback> readbacks;
    QList<ProgramSource> sources;
};

} // namespace pixkiln
