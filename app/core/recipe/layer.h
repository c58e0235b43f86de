#pragma once

#include "core/image/color.h"

#include <QList>

#include <variant>

namespace pixkiln {

// A layer's places are fractions of the picture under it, and its distances are fractions of that picture's shorter
// side.

struct PictureSource {
    QString file;
    bool operator==(const PictureSource &) const = default;
};

struct TextSource {
    enum class Align { Left, Center, Right };

    QString text; ///< Fields such as {name} are filled in when it is drawn.
    QString font; ///< A family; empty for the system's sans-serif.
    double size = 0.05;
    Color color{1, 1, 1, 1};
    Align align = Align::Center;
    bool bold = false, italic = false;
    double outline = 0; ///< Its thickness, as a fraction of `size`.
    Color outlineColor{0, 0, 0, 1};
    double shadow = 0; ///< Its opacity.
    Color background{0, 0, 0, 0};
    bool operator==(const TextSource &) const = default;
};

struct ShapeSource {
    /// A pen goes through all its points, and a marker has one. The others have two: ends, or opposite corners. A cover
    /// is an opaque box of whole pixels.
    enum class Kind { Arrow, Line, Box, Ellipse, Pen, Marker, Cover };

    Kind kind = Kind::Arrow;
    QList<QPointF> points;
    Color color{230 / 255., 40 / 255., 40 / 255., 1};
    double thickness = 0.008;
    Color fill{0, 0, 0, 0};
    QString label; ///< Of a marker.
    bool operator==(const ShapeSource &) const = default;
};

/// What makes a group a layer: the picture that its steps start from, and where their result goes. A shape is placed by
/// its points alone.
struct Layer {
    std::variant<PictureSource, TextSource, ShapeSource> source;
    QPointF center{0.5, 0.5};
    double width = 0;         ///< A fraction of the width under it; 0 for its own size.
    double angle = 0;         ///< Degrees clockwise, around `center`.
    QPointF anchor{0.5, 0.5}; ///< The point of the layer that lies at `center`, in fractions of the layer.

    /// From the pixels of a layer of `size` to those of the picture under it.
    Matrix3 placement(QSizeF size, QSizeF under) const;
    bool operator==(const Layer &) const = default;
};

} // namespace pixkiln
