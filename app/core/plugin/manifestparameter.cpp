#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/manifestparts.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace pixkiln::manifest {
namespace {

using Type = Parameter::Type;

/// "Soft light" for "soft_light" or "soft-light".
QString labelFor(QString id)
{
    id.replace('_', ' ').replace('-', ' ');
    return id.left(1).toUpper() + id.mid(1);
}

QStringList keysOf(Type type)
{
    const QStringList range{"min", "max", "softMin", "softMax", "sliderPower", "track"};
    switch (type) {
    case Type::Int: return range;
    case Type::Float:
    case Type::Angle: return range + QStringList{"around"};
    case Type::Length: return range + QStringList{"around", "whole"};
    case Type::Choice: return {"choices"};
    case Type::Spots: return {"modes", "sources", "handles", "radius"};
    case Type::Matrix: return {"min", "max", "rowLabels", "columnLabels"};
    case Type::Vector:
    case Type::Range: return {"min", "max"};
    default: return {};
    }
}

void readRange(const JsonReader &json, Parameter &parameter)
{
    constexpr double largestInt = std::numeric_limits<int>::max();
    const Type type = parameter.type;
    parameter.whole = type == Type::Int || type == Type::Seed || json["whole"].boolean(false);
    if (type == Type::Seed) {
        parameter.max = largestInt;
        parameter.softMax = 999;
        return;
    }
    const double bound = parameter.whole ? largestInt : 1e30;
    const double usual = type == Type::Angle ? 360 : parameter.hasEntries() ? 1000 : 0;
    parameter.min =
        (usual > 0 || type == Type::Length ? json["min"] : json.required("min")).number(-usual, -bound, bound);
    parameter.max = (usual > 0 ? json["max"] : json.required("max")).number(usual, parameter.min, bound);
    parameter.softMin = json["softMin"].number(parameter.min, parameter.min, parameter.max);
    parameter.softMax = json["softMax"].number(parameter.max, parameter.softMin, parameter.max);
    parameter.sliderPower = json["sliderPower"].number(1, 0.1, 10);
    for (const JsonReader &entry : json["track"].items(16)) {
        const std::optional<Color> color = Color::fromText(entry.string());
        if (!color)
            entry.complain(Text::tr("\"%1\" is not a color, such as #3366cc").arg(entry.string()));
        parameter.track << color.value_or(Color());
    }
}

QList<Parameter::Choice> readChoices(const JsonReader &json)
{
    static const QRegularExpression form(QRegularExpression::anchoredPattern("[a-z0-9][a-z0-9-]*"));
    QList<Parameter::Choice> choices;
    for (const JsonReader &entry : json.items(limits::parameters)) {
        const bool isBare = entry.value().isString();
        if (!isBare)
            entry.allowOnly({"id", "label"});
        const QString id = (isBare ? entry : entry.required("id")).string();
        if (!form.match(id).hasMatch())
            entry.complain(Text::tr("\"%1\" is not a choice's id: use small letters, digits and -").arg(id));
        if (std::ranges::count(choices, id, &Parameter::Choice::id) > 0)
            entry.complain(Text::tr("two choices are called \"%1\"").arg(id));
        choices << Parameter::Choice{id, isBare ? labelFor(id) : entry["label"].string(labelFor(id))};
    }
    if (choices.isEmpty())
        json.complain(Text::tr("a choice needs a list of \"choices\""));
    return choices;
}

void readMatrixShape(const JsonReader &json, Parameter &parameter)
{
    const QList<JsonReader> rows = json.required("default").items(limits::matrixSide);
    parameter.rows = int(rows.size());
    parameter.columns = rows.isEmpty() ? 0 : int(rows.first().items(limits::matrixSide).size());
    parameter.rowLabels = json["rowLabels"].strings();
    parameter.columnLabels = json["columnLabels"].strings();
    if (parameter.columns == 0)
        json["default"].complain(Text::tr("the default of a matrix is a list of rows of numbers"));
    if ((!parameter.rowLabels.isEmpty() && parameter.rowLabels.size() != parameter.rows)
        || (!parameter.columnLabels.isEmpty() && parameter.columnLabels.size() != parameter.columns))
        json.complain(Text::tr("the labels do not match the matrix's %1 rows and %2 columns")
                          .arg(parameter.rows)
                          .arg(parameter.columns));
}

QString readOwnFile(const JsonReader &json)
{
    const QString path = json.string();
    if (path.startsWith(u'/') || path.split(u'/').contains(u".."))
        json.complain(Text::tr("the default \"%1\" is not a file in the plugin's folder").arg(path));
    return path;
}

QJsonValue readValue(const JsonReader &json, const QString &key, const Parameter &parameter)
{
    const Result<QJsonValue> value = checkValue(parameter, json.required(key).value());
    if (!value)
        json[key].complain(key + ' ' + value.error().message);
    return value.value_or(QJsonValue());
}

} // namespace

Parameter readParameter(const JsonReader &entry)
{
    const JsonReader json = entry.about(Text::tr("parameter \"%1\"").arg(entry["id"].string()));
    Parameter parameter;
    parameter.type = json["type"].oneOf(parameterTypeNames(), Type::Float);
    QStringList keys = QStringList{"id", "type", "label", "tooltip", "unit", "group", "visibleIf", "formerly"}
                       + keysOf(parameter.type);
    if (parameter.type != Type::ImageList)
        keys << "default";
    if (!parameter.isFile())
        keys << "neutral";
    json.allowOnly(keys);
    json.required("type");

    parameter.id = readIdentifier(json.required("id"));
    for (const JsonReader &former : json["formerly"].items(limits::parameters))
        parameter.formerIds << readIdentifier(former);
    parameter.label = json["label"].string(labelFor(parameter.id));
    parameter.tooltip = json["tooltip"].string();
    parameter.unit = json["unit"].string(parameter.type == Type::Angle    ? "°"
                                         : parameter.type == Type::Length ? "px"
                                                                          : "");
    parameter.group = json["group"].string();
    parameter.around = json["around"].string();
    if (parameter.isNumber() || parameter.hasEntries())
        readRange(json, parameter);
    if (parameter.type == Type::Choice)
        parameter.choices = readChoices(json["choices"]);
    if (parameter.type == Type::Spots) {
        parameter.choices = {{"spot", Text::tr("Spot")}};
        if (json["modes"].exists())
            parameter.choices = readChoices(json["modes"]);
        parameter.hasSources = json["sources"].boolean(false);
        parameter.hasHandles = json["handles"].boolean(true);
        parameter.brushRadius = json["radius"].number(parameter.brushRadius, 0.001, 0.5);
    }
    if (parameter.type == Type::Matrix)
        readMatrixShape(json, parameter);
    else if (parameter.hasEntries())
        parameter.columns =
            parameter.type == Type::Range ? 2 : std::clamp(int(json["default"].value().toArray().size()), 2, 4);

    if (parameter.isFile())
        parameter.defaultValue =
            parameter.type == Type::ImageList ? QJsonValue(QJsonArray()) : readOwnFile(json["default"]);
    else if (parameter.type == Type::Seed && !json["default"].exists())
        parameter.defaultValue = 1;
    else
        parameter.defaultValue = readValue(json, "default", parameter);
    if (json["neutral"].exists())
        parameter.neutral = readValue(json, "neutral", parameter);
    return parameter;
}

} // namespace pixkiln::manifest
