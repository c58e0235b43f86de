#pragma once

#include "platform/channel.h"

#include <QStringList>

#include <functional>

namespace pixkiln {

/// One of Pixkiln's confined programs, running, and the channel to it. Unlike a QProcess it belongs to no thread and
/// needs no event loop.
class ChildProcess
{
public:
    struct Command {
        QString program; ///< A name in programFolder().
        QString role;    ///< What messages call it, such as "the worker".
        QStringList launcher;
        QStringList arguments;
        QStringList environment; ///< NAME=value entries that override this process's environment.
        bool lowPriority = false;
    };
    static Result<std::unique_ptr<ChildProcess>> start(const Command &command);
    /// For tests: kills each running child of this `program` behind its owner's back, so that it looks like a crash.
    /// Returns how many there were, once they are dead.
    static int killAll(const QString &program);

    ChildProcess(QString role, qint64 id, Channel channel, Handle output)
        : m_role(std::move(role)), m_id(id), m_channel(std::move(channel)), m_output(std::move(output))
    {
    }
    ~ChildProcess() { end(); }
    Q_DISABLE_COPY_MOVE(ChildProcess)

    /// 0 once the process has been ended.
    qint64 id() const { return m_id; }
    Channel &channel() { return m_channel; }

    struct Watch {
        std::chrono::milliseconds limit;
        /// Called every few milliseconds. An error ends the wait.
        std::function<Result<>()> check;
        /// May take a message that is not the awaited one, by returning true.
        std::function<bool(const Packet &)> takeAside;
    };
    /// Waits for the next message. If the process dies or stays silent past the limit, it is ended, and the error is of
    /// Kind::Crashed or Kind::TimedOut.
    Result<Packet> await(const Watch &watch);
    /// Ends a process that has died or has broken the protocol, and returns the error for that.
    Error crashed();

    /// From now on the process gets at most `bytes` of memory of its own, and as much in each piece of shared memory.
    void limitMemory(qint64 bytes);
    /// Kills the process if it is still running, and returns how it ended, such as "Segmentation fault".
    QString end();
    /// After end(): whether the process crashed or exited on its own, rather than being killed.
    bool diedByItself() const { return m_diedByItself; }
    /// What the process has printed since the last call. While the pipe is full, output is dropped rather than blocking
    /// the process.
    QByteArray takeOutput();

private:
    QString m_role;
    qint64 m_id;
    Channel m_channel;
    Handle m_output;
    bool m_diedByItself = false;
};

/// For a child: its end of the channel. The child exits when its parent goes away, even if it is stuck in a loop.
Channel &channelToParent();

} // namespace pixkiln
