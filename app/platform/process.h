#pragma once

#include "platform/channel.h"

#include <QStringList>

namespace pixkiln {

/// A running pixkiln-worker and the channel to it. Unlike a QProcess it belongs to no thread and needs no event loop.
class WorkerProcess
{
public:
    struct Command {
        QStringList launcher;
        QStringList arguments;
        QStringList environment; ///< NAME=value entries that override this process's environment.
        bool lowPriority = false;
    };
    static Result<std::unique_ptr<WorkerProcess>> start(const Command &command);

    WorkerProcess(qint64 id, Channel channel, Handle output)
        : m_id(id), m_channel(std::move(channel)), m_output(std::move(output))
    {
    }
    ~WorkerProcess() { end(); }
    Q_DISABLE_COPY_MOVE(WorkerProcess)

    qint64 id() const { return m_id; }
    Channel &channel() { return m_channel; }
    /// Kills the process if it is still running, and returns how it ended, such as "Segmentation fault".
    QString end();
    /// After end(): whether the process crashed or exited on its own, rather than being killed.
    bool diedByItself() const { return m_diedByItself; }
    /// What the worker has printed since the last call. While the pipe is full, output is dropped rather than blocking
    /// the worker.
    QByteArray takeOutput();

private:
    qint64 m_id;
    Channel m_channel;
    Handle m_output;
    bool m_diedByItself = false;
};

} // namespace pixkiln
