#pragma once

#include "protocol/channel.h"

#include <QStringList>

namespace pixkiln {

/// A running pixkiln-worker and the channel to it. Unlike a QProcess it belongs to no thread and needs no event loop.
class WorkerProcess
{
public:
    static Result<std::unique_ptr<WorkerProcess>> start(const QStringList &arguments, bool lowPriority);

    WorkerProcess(qint64 id, Channel channel) : m_id(id), m_channel(std::move(channel)) {}
    ~WorkerProcess() { end(); }
    Q_DISABLE_COPY_MOVE(WorkerProcess)

    qint64 id() const { return m_id; }
    Channel &channel() { return m_channel; }
    /// Kills the process if it still runs, and says how it ended, as in "Segmentation fault".
    QString end();

private:
    qint64 m_id;
    Channel m_channel;
};

} // namespace pixkiln
