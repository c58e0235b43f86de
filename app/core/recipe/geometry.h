#pragma once

#include "core/recipe/recipe.h"

namespace pixkiln {

// Places are continuous pixel coordinates: the top left pixel's center is (0.5, 0.5).

/// A pass that runs, with its names resolved.
struct PassLayout {
    const Pass *pass = nullptr;
    /// For each name that the pass reads, the index of the running pass that wrote it. The step's input and image
    /// parameters are absent.
    QHash<QString, int> writers;
    QStringList inputs;
    QHash<QString, QSize> sizes; ///< Of every picture named so far.
    QSize size;
    Matrix3 toInput;     ///< From the output to the pass's first input.
    Matrix3 toStepInput; ///< From the output to the step's input.
};

/// What a step does to the picture's shape, at full size.
struct StepGeometry {
    QSize inputSize;
    QSize size;
    Matrix3 inputToSource;
    Matrix3 toSource;         ///< From the step's output to the source picture.
    QList<PassLayout> passes; ///< Empty if the step is off or neutral. Points into the filter.
};

struct Geometry {
    QSize size;       ///< Of the result.
    Matrix3 toSource; ///< From the result to the source picture.
    QList<StepGeometry> steps;
};

/// Follows sizes and places through `recipe`. It renders nothing and takes microseconds.
Result<Geometry> geometryOf(const Recipe &recipe, const Filters &filters, QSize sourceSize, const Assets &assets = {});

/// The same for a completed recipe, with neutral steps laid out as if they did something.
Result<Geometry> geometryWithNeutralSteps(const Recipe &recipe, const Filters &filters, QSize sourceSize,
                                          const Assets &assets);

/// The size at which a picture of `size` is rendered at `scale`.
QSize scaledSize(QSize size, double scale);

} // namespace pixkiln
