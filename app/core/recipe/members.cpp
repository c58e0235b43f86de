#include "core/recipe/members.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/plugin/parameter.h"

#include <QJsonArray>

namespace pixkiln {
namespace {

QPointF readPoint(const JsonReader &json, QPointF fallback)
{
    if (!json.exists())
        return fallback;
    if (json.value().toArray().size() != 2) {
        json.complain(Text::tr("%1 is not a point, [x, y]").arg(jsonExcerpt(json.value())));
        return fallback;
    }
    const QList<JsonReader> parts = json.items(2);
    return {parts[0].number(0, -farthestPlace, farthestPlace), parts[1].number(0, -farthestPlace, farthestPlace)};
}

/// Nothing if `json` is absent, or is no value of `type`.
std::optional<QJsonValue> readChecked(const JsonReader &json, Parameter::Type type)
{
    if (!json.exists())
        return {};
    const Result<QJsonValue> value = checkValue({.type = type}, json.value());
    if (value)
        return *value;
    json.complain(value.error().message);
    return {};
}

} // namespace

JsonReader MemberReader::at(const char *key)
{
    keys << key;
    return json[key];
}

void MemberReader::operator()(const char *key, double &value, double min, double max)
{
    value = at(key).number(value, min, max);
}

void MemberReader::operator()(const char *key, QList<double> &values, double min, double max)
{
    for (const JsonReader &entry : at(key).items(limits::brushPoints))
        values << entry.number(min, min, max);
}

void MemberReader::operator()(const char *key, bool &value)
{
    value = at(key).boolean(value);
}

void MemberReader::operator()(const char *key, QString &value)
{
    value = at(key).string();
}

void MemberReader::operator()(const char *key, QPointF &value)
{
    value = readPoint(at(key), value);
}

void MemberReader::operator()(const char *key, QRectF &value)
{
    if (const std::optional<QJsonValue> rect = readChecked(at(key), Parameter::Type::Rect))
        value = toRect(*rect);
}

void MemberReader::operator()(const char *key, Color &value)
{
    if (const std::optional<QJsonValue> color = readChecked(at(key), Parameter::Type::Color))
        value = toColor(*color);
}

void MemberReader::operator()(const char *key, std::optional<Color> &value)
{
    if (const std::optional<QJsonValue> color = readChecked(at(key), Parameter::Type::Color))
        value = toColor(*color);
}

void MemberReader::operator()(const char *key, QList<QPointF> &points)
{
    for (const JsonReader &point : at(key).items(limits::brushPoints))
        points << readPoint(point, {});
}

void MemberWriter::operator()(const char *key, double value, double, double)
{
    json[key] = value;
}

void MemberWriter::operator()(const char *key, const QList<double> &values, double, double)
{
    QJsonArray array;
    std::ranges::copy(values, std::back_inserter(array));
    if (!array.isEmpty())
        json[key] = array;
}

void MemberWriter::operator()(const char *key, bool value)
{
    json[key] = value;
}

void MemberWriter::operator()(const char *key, const QString &value)
{
    json[key] = value;
}

void MemberWriter::operator()(const char *key, QPointF value)
{
    json[key] = QJsonArray{value.x(), value.y()};
}

void MemberWriter::operator()(const char *key, const QRectF &value)
{
    json[key] = QJsonArray{value.x(), value.y(), value.width(), value.height()};
}

void MemberWriter::operator()(const char *key, const Color &value)
{
    json[key] = value.toText();
}

void MemberWriter::operator()(const char *key, const std::optional<Color> &value)
{
    if (value)
        json[key] = value->toText();
}

void MemberWriter::operator()(const char *key, const QList<QPointF> &points)
{
    QJsonArray array;
    for (const QPointF point : points)
        array << QJsonArray{point.x(), point.y()};
    json[key] = array;
}

} // namespace pixkiln
