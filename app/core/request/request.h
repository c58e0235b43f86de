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
    bool driverImages = false;  ///< On a CPU too, give kernels the driver's images rather than buffers.
};

/// Debugging output that a plugin's author can request, in addition to the picture or instead of it.
struct Inspection {
    /// Ways to run `step` that expose mistakes in its plugin.
    enum class Watch {
        None,
        Values, ///< A hand-written kernel's output is not clamped.
        Gaps,   ///< A kernel's output starts white, and every reach is 16 pixels wider.
    };

    StepId step;
    /// An index in the StepGeometry::passes of `step`: that output is rendered instead of the result. -1 for none.
    int pass = -1;
    Watch watch = Watch::None;
    bool sources = false; ///< Fill in Rendering::sources.
};

/// The RenderRequest::headroom of HDR pictures: four stops, or about 3,200 cd/m².
constexpr double hdrHeadroom = 16;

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
    /// The color space of the result, such as a display's or a file's. The default is the source's. The conversion
    /// comes before the rounding to `depth`, so the pixels are rounded only once.
    std::optional<ColorSpace> space;
    /// For a display that no ColorSpace can describe: a packed LUT that is applied after the conversion to `space`.
    Image displayTable;
    /// For previews: passes that did not change since an earlier request are not run again, and steps run unfused
    /// while their fused program builds.
    bool interactive = false;
    /// If set, this step's mask is rendered instead of the picture, in the result's geometry. White is where the step
    /// applies.
    StepId maskOfStep;
    Tuning tuning;
    Inspection inspection;

    // For a source that has light above white.

    double headroom = 1; ///< The brightest light that the result may keep, where white is 1.
    /// Darkens the result until its brightest light is white, so that an ordinary screen can show it.
    bool dimsHighlights = false;
    Filter::Role lastStartingStep = Filter::Role::Adjust;
    bool looksUpLens = true; ///< Without it, a raw picture keeps the geometry of its sensor.

    QMap<QString, QString> fields; ///< What {name} and the like stand for in a text.
    /// With `maskOfStep`, this renders the places that the mask is drawn from instead: red and green are fractions of
    /// the source picture.
    bool showsPlaces = false;
    /// The UUID of the graphics card that will show the result. If that is the device, the result can stay on it.
    QByteArray screenGpu;
    /// For previews: the steps that may be left out while their programs compile. None may change the geometry.
    QList<StepId> optionalSteps;
};

/// A scratch buffer that a hand-written kernel asked to have shown.
struct Readback {
    StepId step;
    QString name;
    bool asJson = false; ///< Shown as JSON rather than as a line of numbers.
    int lanes = 1;       ///< The number of values per element.
    QList<double> values;
};

/// The OpenCL text that was built for one launch.
struct ProgramSource {
    QString name; ///< The same as the launch's Timing::name.
    QList<StepId> steps;
    QString text;
};

/// The worker's resource use after a render, and its cache statistics since it started.
struct DeviceUse {
    qint64 bytes = 0;   ///< In buffers on the device.
    qint64 objects = 0; ///< Live OpenCL buffers and programs.
    qint64 programsCompiled = 0;
    qint64 programsFound = 0; ///< Cache hits, in memory or on disk.
    qint64 passesRun = 0;
    qint64 passesFound = 0; ///< Reused from an earlier preview.
};

class GpuMemory;

struct Rendering {
    Image image; ///< The pixels of `region`, in the requested color space. Null if the region is outside the picture.
    QSize size;  ///< The size of the whole scaled result.
    QRect region;
    Timings timings;
    DeviceUse use;
    QStringList notices; ///< For the user, such as that another device took over.
    QString printed;     ///< The kernels' printf output, truncated if it is long.
    QList<Readback> readbacks;
    QList<ProgramSource> sources;
    /// The values of the steps in which sources were chosen for spots, with those filled in.
    QHash<StepId, QJsonObject> chosenValues;
    /// With RenderRequest::screenGpu, this may hold the pixels instead of `image`, in rows without padding.
    std::shared_ptr<GpuMemory> onGpu;
    QList<StepId> leftOut; ///< Those of RenderRequest::optionalSteps that are still compiling.
};

} // namespace pixkiln
