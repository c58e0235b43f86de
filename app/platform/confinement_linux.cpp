#include "platform/confinement.h"

#include "platform/sharedmemory.h"

#include <QDir>

#include <cerrno>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/sockios.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace pixkiln {
namespace {

constexpr quint64 reading = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
// The access rights added in Landlock versions 2 and 3, which older headers do not define.
constexpr quint64 moving = 1 << 13, truncating = 1 << 14;
constexpr quint64 writing = LANDLOCK_ACCESS_FS_WRITE_FILE | truncating;
constexpr quint64 arranging = LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE
                              | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_MAKE_REG | moving;

/// The paths of drivers, their compilers, and the files that both read.
QStringList readablePaths(const QStringList &driverFolders)
{
    QStringList paths =
        QString("/usr /bin /lib /lib32 /lib64 /opt /nix/store /gnu/store /run/opengl-driver /sys "
                "/etc/OpenCL /etc/ld.so.cache /etc/ld.so.conf /etc/ld.so.conf.d /etc/os-release /etc/nvidia /etc/drirc "
                "/proc/self /proc/cpuinfo /proc/meminfo /proc/stat /proc/devices /proc/modules /proc/mounts "
                "/proc/filesystems /proc/driver /proc/sys /dev/zero /dev/random /dev/urandom")
            .split(' ');
    // Never allow a folder that contains the user's home, even if it is listed as a library folder.
    const QString home = QDir::home().canonicalPath() + '/';
    for (const QString &folder : driverFolders + qEnvironmentVariable("LD_LIBRARY_PATH").split(':'))
        if (const QString real = QFileInfo(folder).canonicalFilePath();
            folder.startsWith('/') && real.size() > 1 && !home.startsWith(real + '/'))
            paths << real;
    return paths;
}

bool confineFiles(const QString &cacheFolder, const QStringList &driverFolders)
{
    const long version = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    // Version 1 forbids every move between folders, which drivers' caches rely on.
    if (version < 2)
        return false;
    const landlock_ruleset_attr handled{(version < 3 ? truncating : 2 * truncating) - 1};
    const Handle rules(int(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
    const auto allow = [&](const QString &path, quint64 rights) {
        const Handle target(::open(QFile::encodeName(path).constData(), O_PATH | O_CLOEXEC));
        if (!QFileInfo(path).isDir())
            rights &= ~quint64(LANDLOCK_ACCESS_FS_READ_DIR);
        const landlock_path_beneath_attr rule{rights & handled.handled_access_fs, target.get()};
        // A path that this system lacks needs no rule.
        if (target)
            ::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    };
    for (const QString &path : readablePaths(driverFolders))
        allow(path, reading);
    // NVIDIA's driver writes here to name its threads.
    allow("/proc/self/task", writing);
    for (const QFileInfo &device :
         QDir("/dev").entryInfoList({"null", "nvidia*", "dri", "kfd", "dxg", "mali*"}, QDir::AllEntries | QDir::System))
        allow(device.filePath(), reading | writing);
    allow(cacheFolder, reading | writing | arranging);
    return rules && ::syscall(SYS_landlock_restrict_self, rules.get(), 0) == 0;
}

bool confineCalls()
{
    const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW), &seccomp_release);
    bool complete = filter != nullptr;
    const auto answer = [&](int code, const QByteArray &calls, std::vector<scmp_arg_cmp> conditions = {}) {
        for (const QByteArray &name : calls.split(' ')) {
            // A system call that this architecture lacks has a negative number, which libseccomp ignores.
            const int number = seccomp_syscall_resolve_name(name.constData());
            if (complete && number != __NR_SCMP_ERROR)
                complete = seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(code), number,
                                                  unsigned(conditions.size()), conditions.data())
                           == 0;
        }
    };
    // Drivers create local sockets for their own use. The kinds that stay allowed cannot reach another process without
    // connect or accept, which are blocked.
    answer(EPERM, "socket socketpair", {{0, SCMP_CMP_NE, AF_UNIX}});
    for (const int type : {SOCK_DGRAM, SOCK_RAW})
        answer(EPERM, "socket socketpair", {{1, SCMP_CMP_MASKED_EQ, 0xf, scmp_datum_t(type)}});
    answer(EPERM, "connect accept accept4 io_uring_setup");

    answer(EPERM, "kill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", {{0, SCMP_CMP_NE, scmp_datum_t(::getpid())}});
    answer(EPERM, "prlimit64", {{0, SCMP_CMP_NE, 0}});
    constexpr scmp_datum_t lowWord = 0xffffffff;
    for (const int command : {F_SETOWN, F_SETOWN_EX})
        answer(EPERM, "fcntl fcntl64", {{1, SCMP_CMP_MASKED_EQ, lowWord, scmp_datum_t(command)}});
    for (const int command : {FIOSETOWN, SIOCSPGRP})
        answer(EPERM, "ioctl", {{1, SCMP_CMP_MASKED_EQ, lowWord, scmp_datum_t(command)}});
    answer(EPERM,
           "tkill pidfd_open pidfd_getfd pidfd_send_signal ptrace process_vm_readv process_vm_writev setsid setpgid "
           "unshare setns keyctl add_key request_key bpf perf_event_open userfaultfd shmat msgsnd msgrcv mq_open "
           "truncate");
    // Landlock does not protect file attributes. Linkers set them but do not depend on it, so these calls do nothing
    // and report success.
    answer(0, "chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat utimensat setxattr "
              "lsetxattr "
              "fsetxattr removexattr lremovexattr fremovexattr");
    // Also block the attribute calls that are too new for libseccomp to know by name: fchmodat2, setxattrat,
    // removexattrat and file_setattr. New system calls have the same number on all architectures.
    for (const int number : {452, 463, 466, 469})
        seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(ENOSYS), number, 0);
    return complete && seccomp_load(filter.get()) == 0;
}

} // namespace

QStringList confine(const QString &cacheFolder, const QStringList &driverFolders)
{
    QStringList given;
    if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return given;
    if (confineFiles(cacheFolder, driverFolders))
        given << "files";
    // Drop all capabilities, in case we run as root.
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    ::syscall(SYS_capset, &header, none.data());
    if (confineCalls())
        given << "network"
              << "processes";
    return given;
}

} // namespace pixkiln
