#include "platform/process.h"

#include "core/base/text.h"

#include <thread>

namespace pixkiln {

Result<Packet> ChildProcess::await(const Watch &watch)
{
    using namespace std::chrono;
    for (const auto start = steady_clock::now();;) {
        PK_CHECK(watch.check());
        auto message = m_channel.receive(5ms);
        if (!message)
            return fail(crashed());
        if (*message && !(watch.takeAside && watch.takeAside(**message)))
            return std::move(**message);
        if (steady_clock::now() - start > watch.limit) {
            end();
            return fail(Error::Kind::TimedOut, Text::tr("no progress within the time limit of %1 s")
                                                   .arg(numberText(double(watch.limit.count()) / 1000)));
        }
    }
}

Error ChildProcess::crashed()
{
    return {Error::Kind::Crashed, Text::tr("%1 crashed (%2)").arg(m_role, end())};
}

Channel &channelToParent()
{
    static Channel channel{Handle(Channel::childEnd)};
    static std::once_flag once;
    std::call_once(once, [] {
        std::thread([] {
            channel.waitUntilClosed();
            std::_Exit(0);
        }).detach();
    });
    return channel;
}

} // namespace pixkiln
