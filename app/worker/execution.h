#pragma once

#include "plan/plan.h"
#include "protocol/messages.h"
#include "worker/resultcache.h"

namespace pixkiln {

/// Is told how far the work is, from 0 to 1, and which steps are about to run. An error, such as Kind::Canceled, ends
/// the work.
using Report = std::function<Result<>(double done, const QList<StepId> &steps)>;

/// Runs `plan` and leaves the job's region in its target. `kernels` holds one for each stage that has a program.
/// Returns the timings, the readbacks, and how many passes ran and were found.
Result<Rendering> execute(Device &device, ResultCache &cache, const Plan &plan, const std::vector<KernelPtr> &kernels,
                          const protocol::Job &job, const Report &report);

} // namespace pixkiln
