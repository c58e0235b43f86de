#pragma once

#include <QJsonObject>

namespace pixkiln::testkit {

enum class Closeness {
    Tight, ///< For two runs of the same calls.
    Loose, ///< For a drag by hand and its replay, which is rounded and has fewer points.
};

/// The first difference between two recipes, such as "steps[1].values.exposure is 0.5, not 0.25". Empty if there is
/// none. Driver::compareEdit() says what counts.
QString editDifference(const QJsonObject &actual, const QJsonObject &expected, Closeness closeness);

} // namespace pixkiln::testkit
