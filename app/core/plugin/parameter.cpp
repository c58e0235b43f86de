#include "core/plugin/parameter.h"

#include "core/base/jsonreader.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/spots.h"

#include <QJsonArray>

#include <algorithm>
#include <cmath>

namespace pixkiln {
namespace {

using Type = Parameter::Type;

/// How far outside the picture a point or rectangle may lie, as a multiple of the picture's size.
constexpr double farthestValue = 10;

tl::unexpected<Error> mustBe(const QJsonValue &value, const QString &form)
{
    return fail(Error::Kind::Invalid, Text::tr("%1 is not %2").arg(jsonExcerpt(value), form));
}

Result<> checkNumber(const QJsonValue &value, double min, double max)
{
    if (!value.isDouble() || !std::isfinite(value.toDouble()))
        return mustBe(value, Text::tr("a number"));
    const double number = value.toDouble();
    if (number < min)
        return fail(Error::Kind::Invalid, Text::tr("%1 is below min %2").arg(numberText(number), numberText(min)));
    if (number > max)
        return fail(Error::Kind::Invalid, Text::tr("%1 is above max %2").arg(numberText(number), numberText(max)));
    return {};
}

Result<> checkNumbers(const QJsonValue &value, int count, double min, double max, const QString &form)
{
    if (!value.isArray() || value.toArray().size() != count)
        return mustBe(value, form);
    for (const auto &entry : value.toArray())
        PK_CHECK(checkNumber(entry, min, max));
    return {};
}

Result<QJsonValue> checkColor(const QJsonValue &value)
{
    if (const auto color = Color::fromText(value.toString()))
        return color->toText();
    return mustBe(value, Text::tr("a color, #rrggbb or #rrggbbaa"));
}

/// Checks a curve or a gradient: a list of pairs whose first elements, the positions, are in ascending order.
Result<QJsonValue> checkStops(Type type, const QJsonValue &value)
{
    const QJsonArray stops = value.toArray();
    const QString pair = type == Type::Curve ? QStringLiteral("[x, y]") : Text::tr("[position, color]");
    if (stops.size() < 2 || stops.size() > limits::curvePoints)
        return mustBe(value, Text::tr("a list of 2 to %1 pairs %2").arg(limits::curvePoints).arg(pair));
    QJsonArray checked;
    double last = -1;
    for (const QJsonValue stop : stops) {
        if (stop.toArray().size() != 2)
            return mustBe(stop, pair);
        PK_CHECK(checkNumber(stop[0], 0, 1));
        const double position = stop[0].toDouble();
        // Two stops of a gradient may share a position, for a hard edge.
        if (position < last || (position == last && type == Type::Curve))
            return fail(Error::Kind::Invalid,
                        Text::tr("%1 is out of order: positions must rise").arg(jsonExcerpt(stop)));
        last = position;
        if (type == Type::Curve) {
            PK_CHECK(checkNumber(stop[1], 0, 1));
            checked << stop;
        } else {
            PK_TRY(color, checkColor(stop[1]));
            checked << QJsonArray{position, color};
        }
    }
    return checked;
}

} // namespace

bool Parameter::isNumber() const
{
    return type == Type::Int || type == Type::Float || type == Type::Angle || type == Type::Length
           || type == Type::Seed;
}

QStringList Parameter::entryNames() const
{
    return type == Type::Range ? QStringList{"low", "high"} : QStringList{"x", "y", "z", "w"}.mid(0, columns);
}

const QStringList &parameterTypeNames()
{
    static const QStringList names{"int",        "float",  "bool", "choice", "color",    "point",  "rect",
                                   "angle",      "length", "seed", "curve",  "gradient", "matrix", "image",
                                   "image-list", "lut",    "lens", "spots",  "vector",   "range",  "text"};
    return names;
}

Result<QJsonValue> checkValue(const Parameter &parameter, const QJsonValue &value)
{
    switch (parameter.type) {
    case Type::Int:
    case Type::Float:
    case Type::Angle:
    case Type::Length:
    case Type::Seed:
        PK_CHECK(checkNumber(value, parameter.min, parameter.max));
        if (parameter.whole && value.toDouble() != std::floor(value.toDouble()))
            return mustBe(value, Text::tr("a whole number"));
        break;
    case Type::Bool:
        if (!value.isBool())
            return mustBe(value, Text::tr("true or false"));
        break;
    case Type::Choice: {
        QStringList ids;
        for (const Parameter::Choice &choice : parameter.choices)
            ids << choice.id;
        if (!ids.contains(value.toString())) {
            return mustBe(
                value,
                Text::tr("one of %1; did you mean \"%2\"?").arg(ids.join(", "), nearestName(value.toString(), ids)));
        }
        break;
    }
    case Type::Color: return checkColor(value);
    case Type::Point:
        PK_CHECK(checkNumbers(value, 2, -farthestValue, farthestValue, Text::tr("a point, [x, y]")));
        break;
    case Type::Rect:
        PK_CHECK(checkNumbers(value, 4, -farthestValue, farthestValue, Text::tr("a rectangle, [x, y, width, height]")));
        if (value[2].toDouble() < 0 || value[3].toDouble() < 0)
            return mustBe(value, Text::tr("a rectangle: its size is negative"));
        break;
    case Type::Curve:
    case Type::Gradient: return checkStops(parameter.type, value);
    case Type::Matrix:
        if (value.toArray().size() != parameter.rows)
            return mustBe(value, Text::tr("a list of %1 rows").arg(parameter.rows));
        for (const auto &row : value.toArray()) {
            PK_CHECK(checkNumbers(row, parameter.columns, parameter.min, parameter.max,
                                  Text::tr("a row of %1 numbers").arg(parameter.columns)));
        }
        break;
    case Type::Image:
    case Type::Lut:
        if (!value.isString())
            return mustBe(value, Text::tr("a file's path"));
        break;
    case Type::Lens:
        if (!value.isString())
            return mustBe(value, Text::tr("the name of a lens"));
        break;
    case Type::Vector:
    case Type::Range:
        PK_CHECK(checkNumbers(value, parameter.columns, parameter.min, parameter.max,
                              u'[' + parameter.entryNames().join(", ") + u']'));
        if (parameter.type == Type::Range && value[0].toDouble() > value[1].toDouble())
            return mustBe(value, Text::tr("a range: its low end is above its high end"));
        break;
    case Type::Text:
        if (!value.isString() || value.toString().toUcs4().size() > mostLetters)
            return mustBe(value, Text::tr("a text of up to %1 characters").arg(mostLetters));
        break;
    case Type::Spots: return checkSpots(parameter, value);
    case Type::ImageList:
        if (!value.isArray() || toPaths(value).size() != value.toArray().size())
            return mustBe(value, Text::tr("a list of paths"));
        break;
    }
    return value;
}

QJsonObject toJson(const Parameter &parameter)
{
    QJsonObject json{{"id", parameter.id},
                     {"type", parameterTypeNames()[int(parameter.type)]},
                     {"label", parameter.label},
                     {"default", parameter.defaultValue}};
    json.insert("neutral", parameter.neutral);
    for (const auto &[key, text] :
         {std::pair{"tooltip", parameter.tooltip}, {"unit", parameter.unit}, {"group", parameter.group}})
        if (!text.isEmpty())
            json[key] = text;
    if (parameter.isNumber() || parameter.hasEntries()) {
        json["min"] = parameter.min;
        json["max"] = parameter.max;
    }
    if (!parameter.choices.isEmpty()) {
        QJsonArray choices;
        for (const Parameter::Choice &choice : parameter.choices)
            choices << QJsonObject{{"id", choice.id}, {"label", choice.label}};
        json[parameter.type == Type::Spots ? "modes" : "choices"] = choices;
    }
    return json;
}

QPointF toPoint(const QJsonValue &value)
{
    return {value[0].toDouble(), value[1].toDouble()};
}

QRectF toRect(const QJsonValue &value)
{
    return {value[0].toDouble(), value[1].toDouble(), value[2].toDouble(), value[3].toDouble()};
}

Color toColor(const QJsonValue &value)
{
    return Color::fromText(value.toString()).value_or(Color());
}

QList<QPointF> toPoints(const QJsonValue &value)
{
    QList<QPointF> points;
    for (const auto &point : value.toArray())
        points << toPoint(point);
    return points;
}

QList<GradientStop> toGradient(const QJsonValue &value)
{
    QList<GradientStop> gradient;
    const QJsonArray stops = value.toArray();
    for (const QJsonValue stop : stops)
        gradient << GradientStop{stop[0].toDouble(), toColor(stop[1])};
    return gradient;
}

QStringList toPaths(const QJsonValue &value)
{
    QStringList paths;
    for (const auto &entry : value.isArray() ? value.toArray() : QJsonArray{value})
        if (!entry.toString().isEmpty())
            paths << entry.toString();
    return paths;
}

} // namespace pixkiln
