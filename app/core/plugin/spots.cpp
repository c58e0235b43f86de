#include "core/plugin/spots.h"

#include "core/base/jsonreader.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace pixkiln {
namespace {

Result<> checkMember(const Parameter &parameter, const QString &key, const QJsonValue &value)
{
    using Type = Parameter::Type;
    static const Parameter point{.type = Type::Point}, radius{.min = 0.0001, .max = 1}, fraction{.max = 1};
    if (key == u"at" || (key == u"from" && parameter.hasSources)) {
        PK_CHECK(checkValue(point, value));
    } else if (key == u"radius" || key == u"softness" || key == u"strength") {
        PK_CHECK(checkValue(key == u"radius" ? radius : fraction, value));
    } else if (key == u"mode") {
        PK_CHECK(checkValue({.type = Type::Choice, .choices = parameter.choices}, value));
    } else if (key == u"path") {
        if (!value.isArray())
            return fail(Error::Kind::Invalid, Text::tr("%1 is not a list of points").arg(jsonExcerpt(value)));
        for (const auto &entry : value.toArray())
            PK_CHECK(checkValue(point, entry));
    } else {
        const QStringList keys{"mode", "at", "radius", "path", "softness", "strength"};
        return fail(Error::Kind::Invalid,
                    unknownName(Text::tr("key"), key, parameter.hasSources ? keys + QStringList("from") : keys));
    }
    return {};
}

QJsonArray pointJson(QPointF point)
{
    return {point.x(), point.y()};
}

} // namespace

Result<QJsonValue> checkSpots(const Parameter &parameter, const QJsonValue &value)
{
    if (!value.isArray())
        return fail(Error::Kind::Invalid, Text::tr("%1 is not a list of spots").arg(jsonExcerpt(value)));
    QJsonArray spots = value.toArray();
    if (spots.size() > limits::spots)
        return fail(Error::Kind::Limit, Text::tr("a step holds at most %1 spots").arg(limits::spots));
    qsizetype points = 0;
    for (qsizetype index = 0; index < spots.size(); ++index) {
        QJsonObject spot = spots.at(index).toObject();
        const auto complaint = [&](const QString &text) {
            return fail(Error::Kind::Invalid, Text::tr("spot %1: %2").arg(index + 1).arg(text));
        };
        for (auto member = spot.constBegin(); member != spot.constEnd(); ++member) {
            if (const Result<> checked = checkMember(parameter, member.key(), *member); !checked)
                return complaint(checked.error().message);
        }
        if (!spot.contains(u"at") || !spot.contains(u"radius"))
            return complaint(Text::tr("it needs \"at\" and \"radius\""));
        points += spot.value(u"path").toArray().size();
        if (points > limits::brushPoints)
            return fail(Error::Kind::Limit,
                        Text::tr("the strokes of a step hold at most %1 points").arg(limits::brushPoints));
        if (!spot.contains(u"mode")) {
            spot["mode"] = parameter.choices.value(0).id;
            spots[index] = spot;
        }
    }
    return spots;
}

QList<Spot> toSpots(const QJsonValue &value)
{
    QList<Spot> spots;
    const QJsonArray entries = value.toArray();
    for (const QJsonValue entry : entries) {
        Spot spot{entry[u"mode"].toString(), toPoint(entry[u"at"]), entry[u"radius"].toDouble()};
        if (entry[u"from"].isArray())
            spot.from = toPoint(entry[u"from"]);
        spot.path = toPoints(entry[u"path"]);
        spot.softness = entry[u"softness"].toDouble(spot.softness);
        spot.strength = entry[u"strength"].toDouble(spot.strength);
        spots << spot;
    }
    return spots;
}

QJsonArray toJson(const QList<Spot> &spots)
{
    QJsonArray json;
    for (const Spot &spot : spots) {
        QJsonObject entry{{"mode", spot.mode}, {"at", pointJson(spot.at)}, {"radius", spot.radius}};
        if (spot.from)
            entry["from"] = pointJson(*spot.from);
        QJsonArray path;
        std::ranges::transform(spot.path, std::back_inserter(path), pointJson);
        if (!path.isEmpty())
            entry["path"] = path;
        if (spot.softness != Spot().softness)
            entry["softness"] = spot.softness;
        if (spot.strength != Spot().strength)
            entry["strength"] = spot.strength;
        json << entry;
    }
    return json;
}

} // namespace pixkiln
