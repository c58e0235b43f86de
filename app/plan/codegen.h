#pragma once

#include "plan/plan.h"

namespace pixkiln {

/// The OpenCL program of a stage.
struct Program {
    /// Identifies the program, and is far cheaper to build than its source.
    QString key;
    QStringList entries;
    /// Generates the source. It does not refer to the plan, so it can be called later and on another thread.
    std::function<Result<QString>()> source;
};

/// The kernel's arguments are: the output's buffer and view, the region, the constants and StageConstants::own, and
/// then a buffer and a view for each of the stage's reads. A hand-written kernel has its own arguments instead. For a
/// stage that only uploads a picture, the program has no source.
Program programFor(const Plan &plan, StageId stage);

/// The same program for a device whose launches are cut into slices; see device/slices.cpp.
Program forSlicedLaunches(Program program);

struct StageConstants {
    Constants values;
    int own = 0; ///< How many leading values belong to the schedule. The functions' values follow.
};

StageConstants constantsFor(const Plan &plan, StageId stage);

} // namespace pixkiln
