#pragma once

#include "platform/sharedmemory.h"

#include <stop_token>
#include <thread>

namespace pixkiln {

/// Whether standard error is a terminal.
bool messagesGoToTerminal();

/// While this object exists, Ctrl+C and termination signals become a stop request on token(). The process is then ended
/// by the same signal, either when this object is destroyed or, if some library cannot be stopped, after a second. It
/// never ends in the middle of writing a file.
class Interrupt
{
public:
    Interrupt();
    ~Interrupt();
    Q_DISABLE_COPY_MOVE(Interrupt)

    std::stop_token token() const { return m_source.get_token(); }

private:
    void watch();

    std::stop_source m_source;
    Handle m_readEnd, m_writeEnd;
    std::thread m_watcher;
};

} // namespace pixkiln
