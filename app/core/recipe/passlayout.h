#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

/// One run of a pass, with its picture names resolved.
struct PassLayout {
    const Pass *pass = nullptr;
    /// For each picture name as the pass spells it, the index in StepGeometry::passes of the run that wrote it. The
    /// step's input and image parameters have no entry.
    QHash<QString, int> writers;
    QStringList inputs;
    QHash<QString, QSize> sizes; ///< Of every picture that the pass can name.
    QJsonObject values;          ///< The step's values, and the counters of the repeats around the pass.
    QSize size;
    Matrix3 toInput;      ///< From the output to the pass's first input.
    Matrix3 toStepInput;  ///< From the output to the step's input.
    bool isTable = false; ///< The pass makes a table, or its first input is one.
    bool isData = false;  ///< The output holds numbers rather than colors, so it is never converted.
};

/// The passes that `step` runs on a picture of `inputSize`, in order, with every round of their repeats.
Result<QList<PassLayout>> layOutPasses(const Step &step, const Filter &filter, QSize inputSize, const Assets &assets);

} // namespace pixkiln
