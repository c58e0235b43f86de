#pragma once

#include "render/renderer.h"

// Where a render's time went, for the editor's profiler and for `pixkiln bench`.

namespace pixkiln {

/// A compile, a transfer or a pass, with its tiles added up.
struct ProfileRow {
    Timing timing;
    double ms = 0;
    /// These three are 0 where they do not apply, such as for memory that is shared rather than copied.
    double megapixelsPerSecond = 0;
    double gigabytesPerSecond = 0;
    double shareOfCopyRate = 0; ///< 1 when it moves bytes as fast as the device copies them.
};

/// `copyRate` is that of Renderer::copyRate(), or 0 if it is not known.
QList<ProfileRow> profileRows(const Timings &timings, double copyRate = 0);

/// The numbers of the steps of `timing`, counting from 1 as the user sees them.
QStringList stepNumbers(const Timing &timing, const Recipe &recipe);

/// The rows as CSV, with a header line. Steps count from 1. Names are escaped, so that a spreadsheet does not read them
/// as formulas or numbers.
QByteArray profileCsv(const QList<ProfileRow> &rows, const Recipe &recipe);

struct Measurement {
    DeviceInfo device;
    double copyRate = 0;
    double firstMs = 0;  ///< The first render, with its compiles and its upload.
    double medianMs = 0; ///< The median of the later renders, from request to pixels.
    Timings timings;     ///< The first render's compiles and upload, followed by all timings of the median render.
    DeviceUse use;
};

/// Renders `request` once, and then `rounds` more times, with only the upload cached between renders.
Result<Measurement> measure(Renderer &renderer, RenderRequest request, int rounds, const std::stop_token &stop = {});

struct RaceEntry {
    DeviceInfo device;
    Result<Measurement> measurement;
};

/// Runs measure() on each usable device in turn, in a new worker. The fastest comes first, and failures last.
Result<QList<RaceEntry>> raceDevices(RendererOptions options, const RenderRequest &request, int rounds,
                                     const std::stop_token &stop = {});

} // namespace pixkiln
