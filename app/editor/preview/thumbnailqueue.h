#pragma once

#include "editor/base/taskqueue.h"

#include <QTimer>

#include <functional>

namespace pixkiln {

/// Runs thumbnail jobs in the background. The most recently requested go first, since they are the ones on screen.
class ThumbnailQueue
{
public:
    /// Runs in the background, and returns a function that delivers its result on the UI thread.
    using Job = std::function<std::function<void()>(const std::stop_token &)>;

    explicit ThumbnailQueue(int threads = 1);

    /// Requesting a `key` that is still waiting moves it to the front. `owner` separates the keys of different models.
    void request(const void *owner, const QString &key, Job job);
    /// Forgets the jobs of `owner`, and drops the result of one that is running.
    void drop(const void *owner);
    void dropWaiting(const void *owner);
    bool isBusy() const;
    /// While paused, and for a moment after, no job starts.
    void setPaused(bool paused);

private:
    struct Entry {
        const void *owner = nullptr;
        QString key;
        Job job;
    };

    struct Lane {
        Entry running;
        TaskQueue tasks;
    };

    void startNext();

    QList<Entry> m_fresh; ///< Asked for since the last job started, in order.
    QList<Entry> m_waiting;
    bool m_paused = false;
    QTimer m_start, m_quiet;
    std::vector<Lane> m_lanes;
};

} // namespace pixkiln
