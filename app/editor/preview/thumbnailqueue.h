#pragma once

#include "editor/base/taskqueue.h"

#include <QTimer>

#include <functional>

namespace pixkiln {

/// Works through thumbnails one at a time, starting with those that a view asked for last: the ones on screen.
class ThumbnailQueue
{
public:
    /// Runs in the background, and returns what is to be done with its result on the UI thread.
    using Job = std::function<std::function<void()>(const std::stop_token &)>;

    ThumbnailQueue();

    /// Asking again for a `key` that is still waiting moves it ahead. `owner` keeps apart the keys of several models.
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
