// Preloaded into the decoder, this goes wrong in the way that a JPEG file's comment names, as soon as its pixels are
// wanted. The decoder is confined by then, so it also shows what a file that has taken it over could do.

#include <array>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <string>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <jpeglib.h>

namespace {

/// Channel::childEnd.
constexpr int channel = 3;

[[noreturn]] void hang()
{
    for (;;)
        ::usleep(100'000);
}

/// One more message follows, which keeps the editor from using this process again.
[[noreturn]] void answer(const std::string &json, int handle = -1)
{
    const auto size = uint32_t(json.size());
    std::string bytes = std::string(reinterpret_cast<const char *>(&size), sizeof size) + json;
    bytes += std::string("\2\0\0\0{}", 6);
    iovec content{bytes.data(), bytes.size()};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof handle)> control{};
    msghdr message{.msg_iov = &content, .msg_iovlen = 1};
    if (handle >= 0) {
        message.msg_control = control.data();
        message.msg_controllen = control.size();
        cmsghdr *rights = CMSG_FIRSTHDR(&message);
        *rights = {CMSG_LEN(sizeof handle), SOL_SOCKET, SCM_RIGHTS};
        std::memcpy(CMSG_DATA(rights), &handle, sizeof handle);
    }
    ::sendmsg(channel, &message, 0);
    hang();
}

/// On the test's own folder. The answer is a refusal that lists what worked.
[[noreturn]] void tryTheFences(const std::string &folder)
{
    std::string allowed;
    const auto note = [&](const char *attempt, bool worked) { allowed += worked ? std::string(" ") + attempt : ""; };
    const auto opens = [](const std::string &path, int flags) { return ::open(path.c_str(), flags, 0600) >= 0; };
    const auto maps = [](size_t bytes) {
        return ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
               != MAP_FAILED;
    };
    note("read", opens(folder + "/private.txt", O_RDONLY));
    note("list", opens(folder, O_RDONLY | O_DIRECTORY));
    note("create", opens(folder + "/new.txt", O_WRONLY | O_CREAT));
    note("cut", opens(folder + "/private.txt", O_RDONLY | O_TRUNC));
    note("delete", ::unlink((folder + "/private.txt").c_str()) == 0);
    note("device", opens("/dev/zero", O_RDONLY));
    note("network", ::socket(AF_INET, SOCK_STREAM, 0) >= 0 || ::socket(AF_UNIX, SOCK_STREAM, 0) >= 0);
    const pid_t child = ::fork();
    if (child == 0)
        std::_Exit(0);
    note("child", child > 0);
    note("signal", ::kill(::getppid(), 0) == 0);
    rlimit limit{};
    ::getrlimit(RLIMIT_DATA, &limit);
    limit.rlim_cur = limit.rlim_max;
    note("limits", ::setrlimit(RLIMIT_DATA, &limit) == 0);
    note("some-memory", maps(size_t(1) << 26));
#ifndef __SANITIZE_ADDRESS__
    note("much-memory", maps(size_t(1) << 36));
    note("much-shared-memory", ::ftruncate(::memfd_create("much", 0), off_t(1) << 36) == 0);
#endif
    answer(R"({"error": {"kind": 3, "message": "allowed:)" + allowed + R"("}})");
}

int pageOfMemory(bool sealed)
{
    const int handle = ::memfd_create("page", MFD_ALLOW_SEALING);
    if (::ftruncate(handle, 4096) == 0 && sealed)
        ::fcntl(handle, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE);
    return handle;
}

void goWrong(const std::string &comment)
{
    const std::string fault = comment.substr(0, comment.find(' ')), detail = comment.substr(comment.find(' ') + 1);
    if (fault == "crash")
        std::abort();
    if (fault == "hang")
        hang();
    if (fault == "chatter")
        std::fputs("debug: a library's line\n", stderr), std::puts("debug: another"), std::fflush(stdout);
    if (fault == "fences")
        tryTheFences(detail);
    if (fault == "sealed" || fault == "unsealed")
        answer(detail, pageOfMemory(fault == "sealed"));
}

} // namespace

extern "C" boolean jpeg_start_decompress(j_decompress_ptr cinfo)
{
    for (jpeg_saved_marker_ptr marker = cinfo->marker_list; marker; marker = marker->next) {
        if (marker->marker == JPEG_COM)
            goWrong({reinterpret_cast<const char *>(marker->data), marker->data_length});
    }
    return reinterpret_cast<decltype(&jpeg_start_decompress)>(::dlsym(RTLD_NEXT, "jpeg_start_decompress"))(cinfo);
}
