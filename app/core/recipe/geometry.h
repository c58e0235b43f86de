#pragma once

#include "core/recipe/passlayout.h"

namespace pixkiln {

// Positions are continuous pixel coordinates: the center of the top left pixel is (0.5, 0.5).

/// What a step does to the picture's shape, at full size.
struct StepGeometry {
    QSize inputSize;
    QSize size;
    Matrix3 inputToSource;
    Matrix3 toSource;         ///< From the step's output to the source picture.
    QList<PassLayout> passes; ///< Empty if the step is off, neutral or a group. Points into the filter.
    /// The step that produces this step's input, skipping steps that do nothing. Null for the source picture.
    StepId input;
    /// For a group, the step whose result is blended over the group's input. It equals `input` if no step in the group
    /// does anything.
    StepId last;
};

struct Geometry {
    QSize size;                        ///< Of the result.
    Matrix3 toSource;                  ///< From the result to the source picture.
    StepId last;                       ///< The step that makes the result; null if that is the source picture.
    QHash<StepId, StepGeometry> steps; ///< Covers every step and group, including disabled ones.
    QStringList warnings;              ///< The plugins' warnings that apply, each after its filter's id.
    /// Whether some step bends the picture, so that `toSource` does not say where a pixel came from.
    bool isWarped = false;
    double peak = 1; ///< The brightest light that the result is expected to have, where white is 1.
};

/// Computes the sizes and coordinate transforms of every step of `recipe`. It renders nothing and takes microseconds.
/// With `keepNeutral`, neutral steps are laid out too, instead of being skipped. `captured` is from captureValues().
Result<Geometry> geometryOf(const Recipe &recipe, const Filters &filters, QSize sourceSize, const Assets &assets = {},
                            bool keepNeutral = false, const QJsonObject &captured = {});

/// The size at which a picture of `size` is rendered at `scale`.
QSize scaledSize(QSize size, double scale);

} // namespace pixkiln
