#pragma once

#include "editor/base/taskqueue.h"

#include <QTimer>

#include <functional>

namespace pixkiln {

/// Runs thumbnail jobs one at a time. The most recently requested go first, since they are the ones on screen.
class ThumbnailQueue
{
public:
    /// Runs in the background, and returns a function that delivers its result on the UI thread.
    using Job = std::function<std::function<void()>(const std::stop_token &)>;

    ThumbnailQueue();

    /// Requesting a `key` that is still waiting moves it to the front. `owner` separates the keys of different models.
    void request(const void *owner, const QString &key, Job job);
    /// Forgets the jobs of `owner`, and drops the result of one that is running.
    void drop(const void *owner);
    /// While paused, and for a moment after, no job starts.
    void setPaused(bool paused);

private:
    struct Entry {
        const void *owner = nullptr;
        QString key;
        Job job;
    };

    void startNext();

    QList<Entry> m_fresh; ///< Asked for since the last job started, in order.
    QList<Entry> m_waiting;
    Entry m_running;
    bool m_paused = false;
    QTimer m_start;
    TaskQueue m_tasks;
};

} // namespace pixkiln
