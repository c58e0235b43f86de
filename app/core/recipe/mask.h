#pragma once

#include "core/image/color.h"

#include <QList>

#include <variant>

namespace pixkiln {

// Places in a mask are fractions of the source picture from its top left, and distances are fractions of its shorter
// side, so a mask stays on its subject when an earlier step crops or turns the picture.

/// Full at `from`, easing to nothing at `to`.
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

/// Where the gray of the step's input lies from `low` to `high`, fading over `softness` beyond.
struct LuminanceMask {
    double low = 0.6, high = 1;
    double softness = 0.1;
    bool operator==(const LuminanceMask &) const = default;
};

/// Where the step's input is within `tolerance` of `color`, fading over `softness` beyond. Black to white is 1.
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

/// A picture's gray times its alpha, stretched over the source.
struct PictureMask {
    QString file;
    bool operator==(const PictureMask &) const = default;
};

struct MaskShape {
    /// How a shape joins those before it. The first one stands alone.
    enum class Combine { Add, Subtract, Intersect };

    std::variant<GradientMask, EllipseMask, LuminanceMask, ColorMask, BrushMask, PictureMask> form;
    Combine combine = Combine::Add;
    bool invert = false;
    bool operator==(const MaskShape &) const = default;
};

/// Where a step applies. Without shapes, everywhere.
struct Mask {
    QList<MaskShape> shapes;
    double feather = 0; ///< The sigma of a blur of the whole mask, as a distance.
    bool invert = false;

    bool isEmpty() const { return shapes.isEmpty(); }
    bool operator==(const Mask &) const = default;
};

} // namespace pixkiln
