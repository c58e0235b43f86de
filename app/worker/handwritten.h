#pragma once

#include "plan/kernelcall.h"
#include "worker/resultcache.h"

namespace pixkiln {

/// A kernel pass on one tile, or on the whole picture.
struct HandWrittenRun {
    const KernelCall &call;
    KernelPtr kernel;
    /// The pass's inputs, followed by the initial contents of its output, if any. Each buffer holds exactly its region.
    std::vector<BufferRegion> inputs;
    QRect canvas;     ///< What the kernel sees as its whole output.
    BufferRegion out; ///< Receives its part of the canvas.
    Timing what;
    /// Called between rounds with the fraction done. It waits for the device, and an error from it ends the run.
    std::function<Result<>(double)> pause;
};

/// Queues the launches, and returns the buffers that the pass shows as numbers.
Result<QList<Readback>> runHandWritten(Device &device, const HandWrittenRun &run);

} // namespace pixkiln
