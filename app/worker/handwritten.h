#pragma once

#include "plan/kernelcall.h"
#include "worker/resultcache.h"

namespace pixkiln {

/// A kernel pass on one tile, or on the whole picture.
struct HandWrittenRun {
    const KernelCall &call;
    KernelPtr kernel;
    /// The pass's inputs, then what its output starts as, if anything. Each holds exactly its region.
    std::vector<BufferRegion> inputs;
    QRect canvas;     ///< What the kernel sees as its whole output.
    BufferRegion out; ///< Receives its part of the canvas.
    Timing what;
    /// Is called between rounds with the fraction done, and waits for the device. An error ends the run.
    std::function<Result<>(double)> pause;
};

/// Queues the launches, and returns the buffers that the pass shows as numbers.
Result<QList<Readback>> runHandWritten(Device &device, const HandWrittenRun &run);

} // namespace pixkiln
