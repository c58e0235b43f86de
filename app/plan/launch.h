#pragma once

#include "plan/plan.h"

namespace pixkiln {

struct Launch {
    QSize items;
    QSize group;
};

/// How many pixels a work-item of a Point stage takes on a GPU.
int pointSpan(const Plan &plan, StageId stage);

/// The work-items with which the schedule of `stage` covers `size`, in groups of at most `mostInGroup`.
Launch launchFor(const Plan &plan, StageId stage, QSize size, int mostInGroup);

} // namespace pixkiln
