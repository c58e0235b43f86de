#pragma once

#include "plan/plan.h"

namespace pixkiln {

/// The OpenCL program of a stage.
struct Program {
    /// Equal for equal programs, and far cheaper to make than their source.
    QString key;
    QStringList entries;
    /// Needs no plan, so it can be called later and on another thread.
    std::function<Result<QString>()> source;
};

/// The kernel's arguments are the output's buffer and view, the region, the constants with their `own`, and a
/// buffer and view for each of the stage's reads. Those of a hand-written kernel are its own. A stage that only
/// uploads a picture has a program without a source.
Program programFor(const Plan &plan, StageId stage);

struct StageConstants {
    Constants values;
    int own = 0; ///< How many of them, from the start, are the schedule's. The functions' follow.
};

StageConstants constantsFor(const Plan &plan, StageId stage);

} // namespace pixkiln
