#pragma once

#include "platform/sharedmemory.h"

#include <stop_token>
#include <thread>

namespace pixkiln {

/// Whether a person is watching standard error.
bool messagesGoToTerminal();

/// While it lives, Ctrl+C and requests to terminate become a stop request, and the process then ends by that signal:
/// when this is destroyed, or after a second if some library cannot be stopped. Never in the middle of a file.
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
