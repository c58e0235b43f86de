#include "testkit/editdifference.h"

#include "core/base/segment.h"
#include "testkit/driver_p.h"

namespace pixkiln::testkit {

namespace {

/// How far two versions of a stroke may be apart, as a fraction of the picture. Tools leave out points that are a few
/// screen pixels from the last, so the points of a stroke depend on how large the picture shows.
constexpr double strokeTolerance = 0.02;
constexpr double pressureTolerance = 0.1;

QList<QPointF> pointsOf(const QJsonArray &pairs)
{
    QList<QPointF> points;
    for (const QJsonValue pair : pairs)
        points << QPointF(pair[0].toDouble(), pair[1].toDouble());
    return points;
}

/// Whether `points` start where the line through `line` does, and stay near it.
bool liesAlong(const QList<QPointF> &points, const QList<QPointF> &line)
{
    if (QLineF(points.value(0), line.value(0)).length() > strokeTolerance)
        return false;
    return std::ranges::all_of(points, [&](QPointF point) {
        for (qsizetype i = 0; i < line.size(); ++i) {
            if (distanceToSegment(point, line[i], line.value(i + 1, line[i])) <= strokeTolerance)
                return true;
        }
        return false;
    });
}

/// The least and the greatest of some pressures.
std::pair<double, double> rangeOf(const QJsonArray &pressures)
{
    std::pair range(1.0, 0.0);
    for (const QJsonValue pressure : pressures)
        range = {std::min(range.first, pressure.toDouble()), std::max(range.second, pressure.toDouble())};
    return range;
}

bool isClose(double actual, double expected, Closeness closeness)
{
    const double scale = std::max(1.0, std::abs(expected)), apart = std::abs(actual - expected);
    if (closeness == Closeness::Tight)
        return apart <= 0.001 * scale;
    // A length in whole pixels may have been rounded the other way.
    const bool isWhole = actual == std::round(actual) && expected == std::round(expected);
    return apart <= 0.005 * scale || (isWhole && scale > 2 && apart == 1);
}

QString brief(const QJsonValue &value)
{
    constexpr int most = 200;
    const QString text = value.isUndefined() ? QStringLiteral("absent") : jsonText(value);
    return text.size() > most ? text.left(most) + "..." : text;
}

/// `path` leads from the top of the recipe to these values.
QString differenceAt(const QString &path, const QJsonValue &actual, const QJsonValue &expected, Closeness closeness)
{
    const auto unless = [&](bool alike) {
        return alike ? QString() : QStringLiteral("%1 is %2, not %3").arg(path, brief(actual), brief(expected));
    };
    if (actual.isDouble() && expected.isDouble())
        return unless(isClose(actual.toDouble(), expected.toDouble(), closeness));

    if (actual.isObject() && expected.isObject()) {
        QStringList keys = expected.toObject().keys() + actual.toObject().keys();
        keys.removeAll("id");
        keys.removeDuplicates();
        for (const QString &key : std::as_const(keys)) {
            const QString inner = path.isEmpty() ? key : path + u'.' + key;
            if (QString found = differenceAt(inner, actual[key], expected[key], closeness); !found.isEmpty())
                return found;
        }
        return {};
    }

    if (!actual.isArray() || !expected.isArray())
        return unless(actual == expected);
    const QJsonArray one = actual.toArray(), other = expected.toArray();
    // A filter's own parameter may be a curve called "points", which is no stroke.
    if (!path.endsWith(u".values.points") && (path.endsWith(u".points") || path.endsWith(u".path")))
        return unless(liesAlong(pointsOf(one), pointsOf(other)) && liesAlong(pointsOf(other), pointsOf(one)));
    if (path.endsWith(u".pressures"))
        return unless(std::abs(rangeOf(one).first - rangeOf(other).first) <= pressureTolerance
                      && std::abs(rangeOf(one).second - rangeOf(other).second) <= pressureTolerance);
    for (qsizetype i = 0; i < std::max(one.size(), other.size()); ++i) {
        const QString inner = QStringLiteral("%1[%2]").arg(path).arg(i);
        if (QString found = differenceAt(inner, one.at(i), other.at(i), closeness); !found.isEmpty())
            return found;
    }
    return {};
}

} // namespace

QString editDifference(const QJsonObject &actual, const QJsonObject &expected, Closeness closeness)
{
    return differenceAt({}, actual, expected, closeness);
}

} // namespace pixkiln::testkit
