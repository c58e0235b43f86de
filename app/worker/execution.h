#pragma once

#include "plan/plan.h"
#include "protocol/messages.h"
#include "worker/resultcache.h"

namespace pixkiln {

/// A callback that receives the progress, from 0 to 1, and the steps that are about to run. Returning an error, such as
/// Kind::Canceled, stops the work.
using Report = std::function<Result<>(double done, const QList<StepId> &steps)>;

/// Runs `plan` and writes the job's region to its target. `kernels` has a kernel for each stage that has a program.
/// Returns the timings, the readbacks, and how many passes ran and how many were cached.
/// If there is a `frame`, which is an imported buffer, the pixels go there instead.
Result<Rendering> execute(Device &device, ResultCache &cache, const Plan &plan, const std::vector<KernelPtr> &kernels,
                          const protocol::Job &job, const BufferPtr &frame, const Report &report);

} // namespace pixkiln
