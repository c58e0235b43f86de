// An OpenCL driver that crashes as it is loaded.

#include <csignal>

namespace {

[[gnu::constructor]] void crash()
{
    std::raise(SIGSEGV);
}

} // namespace
