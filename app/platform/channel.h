#pragma once

#include "platform/sharedmemory.h"

#include <QJsonObject>

#include <chrono>
#include <optional>

namespace pixkiln {

struct Packet {
    QJsonObject json;
    Handle handle; ///< Of shared memory, if it carries one.

    QString type() const { return json["type"].toString(); }
};

/// One end of the link between a Renderer and its worker. Neither side trusts the other to be alive or sane: any
/// trouble is an error of Kind::Crashed, after which the channel is of no use.
class Channel
{
public:
    /// The handle under which a worker finds its end.
    static constexpr int workerEnd = 3;

    Channel() = default;
    explicit Channel(Handle socket) : m_socket(std::move(socket)) {}

    /// Gives up if the other side takes nothing for `patience`.
    Result<> send(const Packet &message, std::chrono::milliseconds patience = std::chrono::seconds(30));
    /// Nothing if no whole message comes within `wait`.
    Result<std::optional<Packet>> receive(std::chrono::milliseconds wait);
    /// Blocks until the other side has gone. Another thread may use the channel meanwhile.
    void waitUntilClosed() const;

private:
    Result<std::optional<Packet>> takeWhole();

    Handle m_socket;
    QByteArray m_received;
    Handle m_handle;
};

} // namespace pixkiln
