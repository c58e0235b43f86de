#pragma once

#include "core/plugin/parameter.h"

#include <QJsonArray>

namespace pixkiln {

/// An entry of a spots parameter: a disc, or a stroke of discs. Places and distances have the units of masks.
struct Spot {
    QString mode;
    QPointF at;
    double radius = 0.02;
    std::optional<QPointF> from; ///< Where `at` takes its pixels from.
    QList<QPointF> path;         ///< The points of a stroke after `at`.
    double softness = 0.3;
    double strength = 1;

    bool operator==(const Spot &) const = default;
};

/// `value` with every spot's mode stated, or what is wrong with it.
Result<QJsonValue> checkSpots(const Parameter &parameter, const QJsonValue &value);
/// For a value that has passed checkSpots().
QList<Spot> toSpots(const QJsonValue &value);
QJsonArray toJson(const QList<Spot> &spots);

} // namespace pixkiln
