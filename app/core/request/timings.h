#pragma once

#include "core/recipe/recipe.h"

#include <QList>
#include <QSize>
#include <QString>

namespace pixkiln {

/// Nanoseconds on a steady clock that all processes of the machine share.
qint64 nowNs();

/// One timed operation.
struct Timing {
    enum class Category { Decode, Compile, Upload, Kernel, Download, Encode };

    Category category = Category::Kernel;
    QString name;       ///< For a kernel, its filters' names, such as "Exposure + Saturation".
    qint64 startNs = 0; ///< On the clock of nowNs(). Device times come from OpenCL events.
    qint64 durationNs = 0;
    QList<StepId> steps; ///< The steps that it belongs to; several if they were fused.
    qint64 pixels = 0;
    qint64 bytes = 0; ///< Read and written.
    QSize group;      ///< A kernel's work-group; empty if the driver chose.
    int stage = 0;    ///< Tells a step's passes apart. It is the same for all the tiles of one pass.
};

using Timings = QList<Timing>;

/// "decode", "compile", "upload", "kernel", "download" or "encode".
QString categoryName(Timing::Category category);

double totalMs(const Timings &timings, Timing::Category category);

/// One entry for each category, name and set of steps, with the tiles added up, in order of first appearance.
/// With `byPass`, the passes of a step stay apart.
Timings summarized(const Timings &timings, bool byPass = false);

/// A JSON object that lists the steps of `timing`: "steps" has their indexes in `recipe`, and "stepIds" their ids.
QJsonObject stepsJson(const Timing &timing, const Recipe &recipe);

/// Chrome's trace event JSON, for timings of `recipe`.
QByteArray chromeTrace(const Timings &timings, const Recipe &recipe);

} // namespace pixkiln
