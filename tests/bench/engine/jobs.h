#pragma once

#include <QStringList>

namespace pixkiln::bench {

struct Job {
    QString name; ///< What the peers know it by.
    QStringList steps;
    int tolerance = 1; ///< The 8-bit levels by which a peer may differ, given how it rounds or approximates.
};

const QList<Job> &jobs();

} // namespace pixkiln::bench
