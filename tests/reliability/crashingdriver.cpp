// An OpenCL driver that crashes as it is loaded.

#include <csignal>

namespace {

[[gnu::constructor]] void crash()
{
    std::signal(SIGSEGV, SIG_DFL); // A sanitizer's handler would turn the signal into an exit status.
    std::raise(SIGSEGV);
}

} // namespace
