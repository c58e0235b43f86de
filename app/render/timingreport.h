#pragma once

#include "render/renderer.h"

// Where a render's time went, for the editor's profiler and for `pixkiln bench`.

namespace pixkiln {

/// A compile, a transfer or a pass, with its tiles added up.
struct ProfileRow {
    Timing timing;
    double ms = 0;
    /// These three are 0 where they mean nothing, as for memory that is shared rather than moved.
    double megapixelsPerSecond = 0;
    double gigabytesPerSecond = 0;
    double shareOfCopyRate = 0; ///< 1 when it moves bytes as fast as the device copies them.
};

/// `copyRate` is that of Renderer::copyRate(), or 0 if it is not known.
QList<ProfileRow> profileRows(const Timings &timings, double copyRate = 0);

/// The numbers of the steps that `timing` served, counting from 1, as people see them.
QStringList stepNumbers(const Timing &timing, const Recipe &recipe);

/// With a header line. The steps of `recipe` count from 1. A spreadsheet takes no name for a formula or a number.
QByteArray profileCsv(const QList<ProfileRow> &rows, const Recipe &recipe);

struct Measurement {
    DeviceInfo device;
    double copyRate = 0;
    double firstMs = 0;  ///< The first render, with its compiles and its upload.
    double medianMs = 0; ///< Of the later ones, from the request to the pixels.
    Timings timings;     ///< The first render's compiles and upload, then all of the median one.
    DeviceUse use;
};

/// Renders `request` once, and then `rounds` times more, with nothing kept but the upload.
Result<Measurement> measure(Renderer &renderer, RenderRequest request, int rounds, const std::stop_token &stop = {});

struct RaceEntry {
    DeviceInfo device;
    Result<Measurement> measurement;
};

/// measure() on each usable device in turn, with workers of its own. The fastest comes first, and failures last.
Result<QList<RaceEntry>> raceDevices(RendererOptions options, const RenderRequest &request, int rounds,
                                     const std::stop_token &stop = {});

} // namespace pixkiln
