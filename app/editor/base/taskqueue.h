#pragma once

#include <QObject>
#include <QThreadPool>

#include <memory>
#include <stop_token>

namespace pixkiln {

/// Runs work on a thread of its own, in order, and hands each result back to the thread that owns the queue.
///
/// Declare it after whatever its work uses: the destructor asks that work to stop, and waits for it.
class TaskQueue
{
public:
    TaskQueue()
    {
        m_pool.setMaxThreadCount(1);
        m_pool.setExpiryTimeout(-1);
    }
    ~TaskQueue()
    {
        m_stop.request_stop();
        m_pool.waitForDone();
    }
    Q_DISABLE_COPY_MOVE(TaskQueue)

    /// Calls `work(stop_token)` in the background, then `done(result)` on the owner's thread.
    template <typename Work, typename Done>
    void run(Work work, Done done)
    {
        ++m_pending;
        m_pool.start([this, stop = m_stop.get_token(), work = std::move(work), done = std::move(done)]() mutable {
            post(stop, [this, result = work(stop), done = std::move(done)]() mutable {
                --m_pending;
                done(std::move(result));
            });
        });
    }

    /// Lets running work report back early: calls `call` on the owner's thread, unless the work was canceled.
    template <typename Call>
    void post(const std::stop_token &stop, Call call)
    {
        QMetaObject::invokeMethod(
            &m_receiver,
            [stop, call = std::move(call)]() mutable {
                if (!stop.stop_requested())
                    call();
            },
            Qt::QueuedConnection);
    }

    /// Asks all work so far to stop, and drops its results. Work that ignores its token still runs to its end.
    void cancel()
    {
        m_stop.request_stop();
        m_stop = {};
        m_pending = 0;
    }

    /// Whether a result is still to come.
    bool isBusy() const { return m_pending > 0; }

private:
    QObject m_receiver;
    QThreadPool m_pool;
    std::stop_source m_stop;
    int m_pending = 0;
};

} // namespace pixkiln
