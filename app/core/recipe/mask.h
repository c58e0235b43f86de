#pragma once

#include "core/image/color.h"

#include <QList>
#include <QRectF>

#include <optional>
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
    double flow = 1;            ///< Below 1, it goes only so much of the way, and strokes build on each other.
    QList<double> pressures;    ///< From 0 to 1, for each point. They scale the radius.
    std::optional<Color> color; ///< If set, it paints only where the step's input is near this color.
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

struct RectangleMask {
    QRectF box{0.3, 0.3, 0.4, 0.4};
    bool operator==(const RectangleMask &) const = default;
};

struct PolygonMask {
    QList<QPointF> points;
    bool operator==(const PolygonMask &) const = default;
};

/// The thing in a box, found in the source picture. Strokes mark what belongs to it, or if they erase, what does not.
struct ObjectMask {
    QRectF box; ///< May be empty if there are strokes.
    QList<BrushStroke> strokes;
    bool operator==(const ObjectMask &) const = default;
};

/// The sky, found in the source picture.
struct SkyMask {
    bool operator==(const SkyMask &) const = default;
};

struct MaskShape {
    /// How a shape is combined with the shapes before it. It is ignored for the first shape.
    enum class Combine { Add, Subtract, Intersect };

    std::variant<GradientMask, EllipseMask, LuminanceMask, ColorMask, BrushMask, PictureMask, RectangleMask,
                 PolygonMask, ObjectMask, SkyMask>
        form;
    Combine combine = Combine::Add;
    bool invert = false;
    bool operator==(const MaskShape &) const = default;
};

/// Where a step applies. With no shapes, the step applies everywhere.
struct Mask {
    QList<MaskShape> shapes;
    double feather = 0; ///< The sigma of a blur of the whole mask, as a fraction of the shorter side.
    bool invert = false;
    double grow = 0;           ///< How far its edges move outward, or if negative, inward.
    double refine = 0;         ///< How far its edges may move to fit those of the step's input.
    bool isolate = false;      ///< The step sees only the pixels that the mask covers.
    bool followsWarps = false; ///< It stays on its subject through the warps of earlier steps too.

    bool isEmpty() const { return shapes.isEmpty(); }
    bool operator==(const Mask &) const = default;
};

} // namespace pixkiln
