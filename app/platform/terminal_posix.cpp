#include "platform/terminal.h"

#include "platform/atomicfile.h"

#include <array>
#include <atomic>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

namespace pixkiln {
namespace {

constexpr std::array endingSignals{SIGINT, SIGTERM, SIGHUP};
constexpr int graceMs = 1000;

/// The handler only writes the signal's number to this pipe, since few calls are safe in a signal handler. It is a
/// global because a handler has no other state.
std::atomic_int signalPipe = -1;

void passOn(int number)
{
    const int savedErrno = errno;
    const auto byte = char(number);
    std::ignore = ::write(signalPipe, &byte, 1);
    errno = savedErrno;
}

void handleWith(void (*handler)(int))
{
    for (const int number : endingSignals) {
        if (std::signal(number, handler) == SIG_IGN) // An ignored signal, as under nohup, stays ignored.
            std::signal(number, SIG_IGN);
    }
}

} // namespace

bool messagesGoToTerminal()
{
    return ::isatty(STDERR_FILENO) == 1;
}

Interrupt::Interrupt()
{
    std::signal(SIGXFSZ, SIG_IGN); // Exceeding a file size limit then fails the write, instead of killing us.
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        return;
    m_readEnd = Handle(ends[0]);
    m_writeEnd = Handle(ends[1]);
    signalPipe = ends[1];
    m_watcher = std::thread([this] { watch(); });
    handleWith(passOn);
}

Interrupt::~Interrupt()
{
    if (!m_watcher.joinable())
        return;
    handleWith(SIG_DFL);
    passOn(0);
    m_watcher.join();
}

void Interrupt::watch()
{
    char number = 0;
    while (::read(m_readEnd.get(), &number, 1) < 0 && errno == EINTR) {
    }
    if (number == 0)
        return;
    m_source.request_stop();
    pollfd finished{m_readEnd.get(), POLLIN, 0}; // A second signal also ends the wait.
    ::poll(&finished, 1, graceMs);
    endFileWrites();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

} // namespace pixkiln
