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
    QList<PassLayout> passes; ///< Empty if the step is off, neutral or a group. Points into the filter.
    /// The step whose result it receives, passing over those that do nothing; null for the source picture.
    StepId input;
    /// Of a group: the step whose result it lays over its input. That is `input` if none of its own does anything.
    StepId last;
};

struct Geometry {
    QSize size;                        ///< Of the result.
    Matrix3 toSource;                  ///< From the result to the source picture.
    StepId last;                       ///< The step that makes the result; null if that is the source picture.
    QHash<StepId, StepGeometry> steps; ///< Of every step and group, also those that are off.
};

/// Follows sizes and places through `recipe`. It renders nothing and takes microseconds. With `keepNeutral`, neutral
/// steps are laid out as if they did something.
Result<Geometry> geometryOf(const Recipe &recipe, const Filters &filters, QSize sourceSize, const Assets &assets = {},
                            bool keepNeutral = false);

/// The size at which a picture of `size` is rendered at `scale`.
QSize scaledSize(QSize size, double scale);

} // namespace pixkiln
