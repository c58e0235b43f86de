#pragma once

#include "core/recipe/dabs.h"
#include "core/recipe/passlayout.h"

namespace pixkiln {

// Positions are continuous pixel coordinates: the center of the top left pixel is (0.5, 0.5).

/// A run of a warp pass.
struct WarpPlace {
    StepId step;
    int pass = 0; ///< An index in StepGeometry::passes.
};

/// What a step does to the picture's shape, at full size. For the steps in a layer, the source picture is the layer's.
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

    QSize sourceSize;
    Matrix3 photoToSource;  ///< From the edit's source picture to that of this step. They differ only in a layer.
    QList<WarpPlace> warps; ///< Those between the source picture and the step's input, in order.
    QSize layerSize;        ///< For a layer, the size of its steps' result.
    QHash<QString, QList<Dab>> dabs; ///< By the id of a spots parameter, in the input's pixels.
    QRectF maskBounds;               ///< If the filter takes the mask: the part of the input that it may cover.
};

/// The StepGeometry::input of a group's first step, if that is not the group's own input: a layer's source, or what an
/// isolating mask lets through. No step can have such an id.
StepId innerInputOf(const StepId &group);
/// The group of such an id; null for any other id.
StepId groupOfInnerInput(const StepId &id);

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
/// The scale at which the longer side of `size` is at most `longSide`. It is never above 1.
double scaleToFit(QSize size, int longSide);

} // namespace pixkiln
