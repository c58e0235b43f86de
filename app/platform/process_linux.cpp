#include "platform/process.h"

#include "core/base/text.h"
#include "platform/files.h"

#include <QFile>

#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace pixkiln {

namespace {

std::vector<char *> pointersTo(QByteArrayList &words)
{
    std::vector<char *> pointers;
    for (QByteArray &word : words)
        pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

/// The program of each child that has not been waited for. Until then, its id cannot pass to another process.
struct Children {
    std::mutex mutex;
    std::map<pid_t, QString> programs;
};

Children &children()
{
    // It is never destroyed, since a static pool of decoders may end its processes later.
    static auto &all = *new Children;
    return all;
}

} // namespace

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const Command &command)
{
    const QStringList line =
        command.launcher + QStringList{programFolder() + '/' + command.program} + command.arguments;
    const auto failed = [&](int code) {
        return fail(Error::Kind::File, Text::tr("cannot start %1: %2").arg(line.first(), qt_error_string(code)));
    };
    int ends[2];
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return failed(errno);
    Handle ours(ends[0]);
    const Handle theirs(ends[1]);
    if (::pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0)
        return failed(errno);
    Handle output(ends[0]);
    const Handle printer(ends[1]);

    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    ::posix_spawn_file_actions_adddup2(&files, printer.get(), STDOUT_FILENO);
    // Discard the child's stderr: compilers and codecs print noise there, and errors arrive through the channel. With a
    // launcher such as a debugging tool, capture stderr, since it carries the tool's reports.
    if (!command.launcher.isEmpty())
        ::posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    else if (!qEnvironmentVariableIsSet("PIXKILN_WORKER_LOG"))
        ::posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    ::posix_spawn_file_actions_adddup2(&files, theirs.get(), Channel::childEnd);
    ::posix_spawn_file_actions_addclosefrom_np(&files, Channel::childEnd + 1);
    // PoCL looks for includes in the current folder.
    ::posix_spawn_file_actions_addchdir_np(&files, "/");
    ::posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);

    // The child gets its own process group, so that Ctrl+C reaches only the parent and does not look like a crash.
    posix_spawnattr_t attributes;
    sigset_t none;
    ::sigemptyset(&none);
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setsigmask(&attributes, &none);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    QByteArrayList words, variables;
    for (const QString &word : line)
        words << word.toUtf8();
    for (char **variable = environ; *variable; ++variable)
        variables << *variable;
    // This makes malloc ask for huge pages. Drivers and codecs take large buffers from it, and use them only briefly.
    if (!qEnvironmentVariableIsSet("GLIBC_TUNABLES"))
        variables << "GLIBC_TUNABLES=glibc.malloc.hugetlb=1";
    for (const QString &variable : command.environment) {
        const QByteArray start = variable.section('=', 0, 0).toUtf8() + '=';
        variables.removeIf([&](const QByteArray &other) { return other.startsWith(start); });
        variables << variable.toUtf8();
    }
    pid_t id = 0;
    const int code = ::posix_spawnp(&id, words.first().constData(), &files, &attributes, pointersTo(words).data(),
                                    pointersTo(variables).data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&files);
    if (code != 0)
        return failed(code);
    // A core file would hold the user's picture, and take seconds to write.
    const rlimit noCore{0, 0};
    ::prlimit(id, RLIMIT_CORE, &noCore, nullptr);
    if (command.lowPriority)
        ::setpriority(PRIO_PGRP, id_t(id), 19);
    const std::scoped_lock lock(children().mutex);
    children().programs[id] = command.program;
    return std::make_unique<ChildProcess>(command.role, id, Channel(std::move(ours)), std::move(output));
}

int ChildProcess::killAll(const QString &program)
{
    // With WNOWAIT, the exit status is left for end().
    const auto hasEnded = [](pid_t id, int options) {
        siginfo_t info{};
        while (::waitid(P_PID, id_t(id), &info, WEXITED | WNOWAIT | options) < 0 && errno == EINTR) {
        }
        return info.si_pid == id;
    };
    const std::scoped_lock lock(children().mutex);
    int killed = 0;
    for (const auto &[id, name] : children().programs)
        killed += name == program && !hasEnded(id, WNOHANG) && ::kill(id, SIGKILL) == 0 && hasEnded(id, 0);
    return killed;
}

void ChildProcess::limitMemory(qint64 bytes)
{
    const auto limitTo = [&](auto resource) {
        rlimit limit{};
        if (m_id != 0 && ::prlimit(pid_t(m_id), resource, nullptr, &limit) == 0) {
            limit.rlim_cur = std::min(rlim_t(bytes), limit.rlim_max);
            ::prlimit(pid_t(m_id), resource, &limit, nullptr);
        }
    };
    limitTo(RLIMIT_FSIZE);   // Shared memory counts as a file.
#ifndef __SANITIZE_ADDRESS__ // The sanitizer maps terabytes for itself.
    limitTo(RLIMIT_DATA);
#endif
}

QByteArray ChildProcess::takeOutput()
{
    std::array<char, 64 << 10> bytes;
    return {bytes.data(), std::max<ssize_t>(::read(m_output.get(), bytes.data(), bytes.size()), 0)};
}

QString ChildProcess::end()
{
    const auto id = pid_t(std::exchange(m_id, 0));
    if (id == 0)
        return {};
    // Kill the whole process group, in case the driver has started a linker.
    ::kill(-id, SIGKILL);
    {
        const std::scoped_lock lock(children().mutex);
        children().programs.erase(id);
    }
    int status = 0;
    while (::waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    m_diedByItself = !WIFSIGNALED(status) || WTERMSIG(status) != SIGKILL;
    return WIFSIGNALED(status) ? QString(::strsignal(WTERMSIG(status)))
                               : Text::tr("exit status %1").arg(WEXITSTATUS(status));
}

} // namespace pixkiln
