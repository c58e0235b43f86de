#pragma once

#include "core/image/color.h"
#include "core/plugin/expression.h"

#include <QJsonObject>
#include <QJsonValue>
#include <QList>

#include <vector>

namespace pixkiln {

/// One setting of a filter. Controls, handles, command-line parsing, validation and docs all come from this.
struct Parameter {
    /// Each comment gives the JSON form of a value.
    enum class Type {
        Int,       ///< 3
        Float,     ///< 0.5
        Bool,      ///< true
        Choice,    ///< "otsu"
        Color,     ///< "#rrggbb" or "#rrggbbaa", in sRGB
        Point,     ///< [x, y], fractions of the step's input from its top left
        Rect,      ///< [x, y, width, height], fractions too
        Angle,     ///< degrees clockwise
        Length,    ///< pixels of the full-size picture
        Seed,      ///< a whole number from 0
        Curve,     ///< [[x, y], ...] with x rising, all from 0 to 1
        Gradient,  ///< [[position, "#rrggbb"], ...] with positions rising from 0 to 1
        Matrix,    ///< [[1, 0], [0, 1]], row by row
        Image,     ///< a path, or "" for none
        ImageList, ///< ["a.png", ...]
        Lut,       ///< the path of a look-up table, or "" for none
        Lens,      ///< the name of a lens, or "" for the one that the raw file names
        Spots,     ///< [{"mode": "heal", "at": [x, y], "radius": r}, ...]; see core/plugin/spots.h
        Vector,    ///< two to four numbers
        Range,     ///< [low, high]
        Text,      ///< "words"
    };
    struct Choice {
        QString id;
        QString label;
    };

    QString id;
    QStringList formerIds; ///< What earlier versions of the plugin called it.
    Type type = Type::Float;
    QString label;
    QString tooltip;
    QString unit;
    QString group; ///< A heading that neighboring parameters share.
    QJsonValue defaultValue;
    /// The value at which the parameter has no effect; undefined if there is none. A step does nothing when every
    /// parameter that has a neutral value is set to it.
    QJsonValue neutral{QJsonValue::Undefined};

    double min = 0, max = 0;         ///< The allowed range, for numbers and the entries of lists.
    double softMin = 0, softMax = 0; ///< The range of the slider.
    double sliderPower = 1;          ///< value = softMin + (softMax - softMin) × position ^ sliderPower
    bool whole = false;              ///< Integers only: an int, a seed, or a length with "whole" set.
    QList<Color> track;              ///< Colors to paint along the slider, evenly spaced; usually none.
    QList<Choice> choices;           ///< Also the modes of spots.
    int rows = 0, columns = 0;       ///< Of a matrix. A vector or a range has only columns.
    QStringList rowLabels, columnLabels;
    Expression visibleIf; ///< Null means always visible; see isVisible() in core/plugin/scope.h.
    /// The id of the point parameter on which this parameter's canvas handle is centered. An angle is then a direction
    /// from that point, and a length is a radius. A float is also a radius, as a fraction of the input's shorter side.
    QString around;
    bool hasSources = false;   ///< Each spot takes pixels from another place.
    bool hasHandles = true;    ///< Spots are outlined on the canvas, and can be changed after they were made.
    double brushRadius = 0.02; ///< Of new spots, until the user chooses another.

    bool isNumber() const;
    bool hasEntries() const { return type == Type::Matrix || type == Type::Vector || type == Type::Range; }
    /// The names of the entries of a vector or a range, such as "x" and "y".
    QStringList entryNames() const;
    bool isFile() const { return type == Type::Image || type == Type::ImageList || type == Type::Lut; }
};

/// The most characters that a text may have.
constexpr int mostLetters = 256;

/// The names that manifests use, in the order of Parameter::Type.
const QStringList &parameterTypeNames();

/// `value` in its canonical form, or what is wrong with it, as in `7 is above max 5`.
Result<QJsonValue> checkValue(const Parameter &parameter, const QJsonValue &value);

/// The schema as `pixkiln filters --json` shows it.
QJsonObject toJson(const Parameter &parameter);

// This type and the functions below are for values that have passed checkValue().

struct GradientStop {
    double position = 0;
    Color color;
};

QPointF toPoint(const QJsonValue &value);
QRectF toRect(const QJsonValue &value);
Color toColor(const QJsonValue &value);
QList<QPointF> toPoints(const QJsonValue &value);
QList<GradientStop> toGradient(const QJsonValue &value);
/// The paths in the value of a file parameter.
QStringList toPaths(const QJsonValue &value);

} // namespace pixkiln
