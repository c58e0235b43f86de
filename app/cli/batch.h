#pragma once

#include "cli/editoptions.h"
#include "cli/engine.h"

namespace pixkiln::cli {

struct Job {
    QString input;
    QString output;
    ExportOptions options;
};

struct Tally {
    qsizetype written = 0;
    qsizetype failed = 0;
};

/// Runs `edit` on each job. Several jobs run at once, so that one is decoded and another encoded while a third is on
/// the device. A failed job is reported and the rest continue, unless the same cause would fail them all.
Tally runBatch(const QList<Job> &jobs, const Edit &edit, Engine &engine, const std::stop_token &stop);

} // namespace pixkiln::cli
