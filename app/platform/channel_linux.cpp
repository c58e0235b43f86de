#include "platform/channel.h"

#include "core/base/text.h"

#include <QDeadlineTimer>
#include <QJsonDocument>
#include <QtEndian>

#include <cerrno>
#include <cstring>
#include <poll.h>
#include <sys/socket.h>

// A message is a four-byte length followed by JSON. A handle, if any, is sent along with the first byte.

namespace pixkiln {
namespace {

constexpr qsizetype headerBytes = 4;
constexpr qsizetype mostBytes = 128 << 20;

struct Control {
    alignas(cmsghdr) char bytes[CMSG_SPACE(sizeof(int))] = {};
};

tl::unexpected<Error> broken()
{
    return fail(Error::Kind::Crashed, Text::tr("the link between the processes broke"));
}

bool waitFor(int socket, short event, const QDeadlineTimer &deadline)
{
    pollfd watched{socket, event, 0};
    int ready = 0;
    do
        ready = ::poll(&watched, 1, int(std::min<qint64>(deadline.remainingTime(), INT_MAX)));
    while (ready < 0 && errno == EINTR);
    return ready != 0;
}

} // namespace

Result<> Channel::send(const Packet &message, std::chrono::milliseconds patience)
{
    QByteArray bytes = QByteArray(headerBytes, 0) + QJsonDocument(message.json).toJson(QJsonDocument::Compact);
    qToLittleEndian(quint32(bytes.size() - headerBytes), bytes.data());
    const std::lock_guard lock(*m_sending);
    for (qsizetype sent = 0; sent < bytes.size();) {
        iovec rest{bytes.data() + sent, size_t(bytes.size() - sent)};
        Control control;
        msghdr header{.msg_iov = &rest, .msg_iovlen = 1};
        if (sent == 0 && message.handle) {
            header.msg_control = control.bytes;
            header.msg_controllen = sizeof control.bytes;
            cmsghdr *rights = CMSG_FIRSTHDR(&header);
            rights->cmsg_len = CMSG_LEN(sizeof(int));
            rights->cmsg_level = SOL_SOCKET;
            rights->cmsg_type = SCM_RIGHTS;
            const int descriptor = message.handle.get();
            std::memcpy(CMSG_DATA(rights), &descriptor, sizeof descriptor);
        }
        const ssize_t count = ::sendmsg(m_socket.get(), &header, MSG_NOSIGNAL | MSG_DONTWAIT);
        if (count > 0)
            sent += count;
        else if ((errno != EAGAIN && errno != EINTR) || !waitFor(m_socket.get(), POLLOUT, QDeadlineTimer(patience)))
            return broken();
    }
    return {};
}

Result<std::optional<Packet>> Channel::receive(std::chrono::milliseconds wait)
{
    const QDeadlineTimer deadline(wait);
    for (;;) {
        // Reading no further than this message's end keeps each handle with its own message.
        const qsizetype had = m_received.size();
        const qsizetype whole =
            headerBytes + (had < headerBytes ? 0 : qsizetype(qFromLittleEndian<quint32>(m_received.constData())));
        if (whole > mostBytes)
            return broken();
        if (had == whole)
            return takeWhole();
        if (!waitFor(m_socket.get(), POLLIN, deadline))
            return std::nullopt;

        m_received.resize(whole);
        iovec rest{m_received.data() + had, size_t(whole - had)};
        Control control;
        msghdr header{
            .msg_iov = &rest, .msg_iovlen = 1, .msg_control = control.bytes, .msg_controllen = CMSG_LEN(sizeof(int))};
        const ssize_t count = ::recvmsg(m_socket.get(), &header, MSG_CMSG_CLOEXEC);
        if (count <= 0)
            return broken();
        m_received.resize(had + count);
        if (const cmsghdr *rights = CMSG_FIRSTHDR(&header); rights && rights->cmsg_type == SCM_RIGHTS) {
            int descriptor = -1;
            std::memcpy(&descriptor, CMSG_DATA(rights), sizeof descriptor);
            m_handle = Handle(descriptor);
        }
    }
}

Result<std::optional<Packet>> Channel::takeWhole()
{
    const QJsonDocument document = QJsonDocument::fromJson(std::exchange(m_received, {}).mid(headerBytes));
    if (!document.isObject())
        return broken();
    return Packet{document.object(), std::exchange(m_handle, {})};
}

void Channel::waitUntilClosed() const
{
    waitFor(m_socket.get(), POLLRDHUP, QDeadlineTimer(QDeadlineTimer::Forever));
}

} // namespace pixkiln
