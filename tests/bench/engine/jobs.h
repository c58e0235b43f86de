#pragma once

#include <QMap>
#include <QStringList>

namespace pixkiln::bench {

struct Job {
    QString name; ///< What the peers know it by.
    QStringList steps;
    /// The 8-bit levels by which a peer may differ, where it is not 1, given how that peer rounds or approximates. -1
    /// for one that does a lesser job, whose time is only reported.
    QMap<QString, int> tolerances;
    /// The share of values that may be further off still.
    double outliers = 0;
};

const QList<Job> &jobs();

/// Gamma, contrast, saturation, curves and vignette.
QStringList fiveAdjustments(int curvePoints = 5);

} // namespace pixkiln::bench
