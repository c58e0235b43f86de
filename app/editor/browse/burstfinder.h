#pragma once

#include "editor/browse/photoindex.h"
#include "photos/bursts.h"

namespace pixkiln {

struct Burst {
    QStringList paths; ///< In the order in which they were taken.
    QString sharpest;
};

/// Finds the runs of photos that were taken moments apart and look alike.
class BurstFinder : public QObject
{
    Q_OBJECT

public:
    /// Those among `paths` that are known so far. It starts looking at the other photos that are close in time.
    QList<Burst> burstsAmong(const QStringList &paths, const PhotoIndex &index);
    void clear();
    bool isBusy() const { return m_tasks.isBusy(); }

Q_SIGNALS:
    void changed();

private:
    /// Nothing until it has been read.
    std::optional<Appearance> appearanceOf(const QString &path);

    QHash<QString, std::optional<Appearance>> m_appearances;
    TaskQueue m_tasks;
};

} // namespace pixkiln
