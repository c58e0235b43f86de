#pragma once

#include "core/image/color.h"

#include <QList>

#include <variant>

namespace pixkiln {

// Positions in a mask are fractions of the source picture, measured from its top left. Distances are fractions of the
// source's shorter side. A mask therefore stays on its subject when an earlier step crops or rotates the picture.

/// Full strength at `from`, fading smoothly to zero at `to`.
struct GradientMask {
    QPointF from{0.5, 0.2};
    QPointF to{0.5, 0.6};
    bool operator==(const GradientMask &) const = default;
};

struct EllipseMask {
    QPointF center{0.5, 0.5};
    double radiusX = 0.3, radiusY = 0.3;
    double angle = 0;      ///< Degrees clockwise.
    double softness = 0.3; ///< The outer fraction of the radius over which it fades.
    bool operator==(const EllipseMask &) const = default;
};

/// Selects pixels of the step's input whose gray value is between `low` and `high`. Outside that range, the mask fades
/// out over `softness`.
struct LuminanceMask {
    double low = 0.6, high = 1;
    double softness = 0.1;
    bool operator==(const LuminanceMask &) const = default;
};

/// Selects pixels of the step's input within `tolerance` of `color`, fading out over a further `softness`. The distance
/// between black and white is 1.
struct ColorMask {
    Color color{0.4, 0.6, 0.8, 1};
    double tolerance = 0.1;
    double softness = 0.1;
    bool operator==(const ColorMask &) const = default;
};

struct BrushStroke {
    QList<QPointF> points;
    double radius = 0.03;
    double softness = 0.5; ///< The outer fraction of the radius over which it fades.
    bool erase = false;
    bool operator==(const BrushStroke &) const = default;
};

struct BrushMask {
    QList<BrushStroke> strokes;
    bool operator==(const BrushMask &) const = default;
};

/// The gray value times the alpha of a picture file, stretched to cover the source picture.
struct PictureMask {
    QString file;
    bool operator==(const PictureMask &) const = default;
};

struct MaskShape {
    /// How a shape is combined with the shapes before it. It is ignored for the first shape.
    enum class Combine { Add, Subtract, Intersect };

    std::variant<GradientMask, EllipseMask, LuminanceMask, ColorMask, BrushMask, PictureMask> form;
    Combine combine = Combine::Add;
    bool invert = false;
    bool operator==(const MaskShape &) const = default;
};

/// Where a step applies. With no shapes, the step applies everywhere.
struct Mask {
    QList<MaskShape> shapes;
    double feather = 0; ///< The sigma of a blur of the whole mask, as a fraction of the shorter side.
    bool invert = false;

    bool isEmpty() const { return shapes.isEmpty(); }
    bool operator==(const Mask &) const = default;
};

} // namespace pixkiln
