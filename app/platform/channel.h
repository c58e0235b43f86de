#pragma once

#include "platform/sharedmemory.h"

#include <QJsonObject>

#include <chrono>
#include <mutex>
#include <optional>

namespace pixkiln {

struct Packet {
    QJsonObject json;
    Handle handle; ///< Shared memory or an open file, if the packet carries one.

    QString type() const { return json["type"].toString(); }
};

QJsonObject toJson(const Error &error);
/// Treats `json` as untrusted.
Error errorFromJson(const QJsonObject &json);

/// One end of the connection between Pixkiln and a child process. Neither side assumes that the other is alive or well
/// behaved. Any failure is an error of Kind::Crashed, after which the channel is unusable.
class Channel
{
public:
    /// The file descriptor at which a child inherits its end of the channel.
    static constexpr int childEnd = 3;

    Channel() = default;
    explicit Channel(Handle socket) : m_socket(std::move(socket)) {}

    /// Fails if the other side reads nothing for `patience`. Several threads may send at once.
    Result<> send(const Packet &message, std::chrono::milliseconds patience = std::chrono::seconds(30));
    /// Returns nothing if no complete message arrives within `wait`.
    Result<std::optional<Packet>> receive(std::chrono::milliseconds wait);
    /// Blocks until the other side has gone. Another thread may use the channel meanwhile.
    void waitUntilClosed() const;

private:
    Result<std::optional<Packet>> takeWhole();

    Handle m_socket;
    std::unique_ptr<std::mutex> m_sending = std::make_unique<std::mutex>();
    QByteArray m_received;
    Handle m_handle;
};

} // namespace pixkiln
