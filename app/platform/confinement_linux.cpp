#include "platform/confinement.h"

#include "platform/sharedmemory.h"

#include <QDir>
#include <QLibraryInfo>

#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <linux/sockios.h>
#include <sched.h>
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

/// Paths, each with the rights on it and on all below it.
using Grants = QList<std::pair<QString, quint64>>;

Grants workerGrants(const QString &cacheFolder, const QStringList &driverFolders)
{
    // NVIDIA's driver writes below /proc/self/task to name its threads.
    Grants grants{{"/proc/self/task", writing}, {cacheFolder, reading | writing | arranging}};
    for (const QString &path : readablePaths(driverFolders))
        grants.append({path, reading});
    for (const QFileInfo &device :
         QDir("/dev").entryInfoList({"null", "nvidia*", "dri", "kfd", "dxg", "mali*"}, QDir::AllEntries | QDir::System))
        grants.append({device.filePath(), reading | writing});
    return grants;
}

Grants fontGrants()
{
    Grants grants;
    // Libraries from outside the system's folders, such as conda's, have their fonts beside Qt.
    for (const QString &prefix :
         {QString(), QString("/usr"), QString("/usr/local"), QLibraryInfo::path(QLibraryInfo::PrefixPath)}) {
        for (const char *folder :
             {"/etc/fonts", "/fonts", "/share/fonts", "/share/fontconfig", "/var/cache/fontconfig", "/lib/fontconfig"})
            grants.append({prefix + folder, reading & ~quint64(LANDLOCK_ACCESS_FS_EXECUTE)});
    }
    return grants;
}

bool confineFiles(const Grants &grants)
{
    const long version = ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    // Version 1 forbids every move between folders, which drivers' caches rely on.
    if (version < 2)
        return false;
    const landlock_ruleset_attr handled{(version < 3 ? truncating : 2 * truncating) - 1};
    const Handle rules(int(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
    for (const auto &[path, rights] : grants) {
        const Handle target(::open(QFile::encodeName(path).constData(), O_PATH | O_CLOEXEC));
        const quint64 unfit = QFileInfo(path).isDir() ? 0 : LANDLOCK_ACCESS_FS_READ_DIR;
        const landlock_path_beneath_attr rule{rights & ~unfit & handled.handled_access_fs, target.get()};
        // A path that this system lacks needs no rule.
        if (target)
            ::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    }
    return rules && ::syscall(SYS_landlock_restrict_self, rules.get(), 0) == 0;
}

/// A seccomp filter in the making.
class CallFilter
{
public:
    /// `action` is for the calls that no rule names.
    explicit CallFilter(quint32 action) : m_filter(seccomp_init(action), &seccomp_release), m_isComplete(m_filter) {}

    /// `calls` are names with spaces between them. The rule applies if all `conditions` on the arguments hold.
    void add(quint32 action, const QByteArray &calls, const std::vector<scmp_arg_cmp> &conditions = {})
    {
        for (const QByteArray &name : calls.split(' ')) {
            // A system call that this architecture lacks has a negative number, which libseccomp ignores.
            const int number = seccomp_syscall_resolve_name(name.constData());
            if (m_isComplete && number != __NR_SCMP_ERROR)
                m_isComplete = seccomp_rule_add_array(m_filter.get(), action, number, unsigned(conditions.size()),
                                                      conditions.data())
                               == 0;
        }
    }
    void addByNumber(quint32 action, int number) { seccomp_rule_add(m_filter.get(), action, number, 0); }
    bool load() { return m_isComplete && seccomp_load(m_filter.get()) == 0; }

private:
    std::unique_ptr<void, decltype(&seccomp_release)> m_filter;
    bool m_isComplete;
};

/// Drivers make all kinds of calls, so this names those that are refused.
bool confineWorkerCalls()
{
    CallFilter filter(SCMP_ACT_ALLOW);
    const auto answer = [&](int code, const QByteArray &calls, const std::vector<scmp_arg_cmp> &conditions = {}) {
        filter.add(SCMP_ACT_ERRNO(code), calls, conditions);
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
        filter.addByNumber(SCMP_ACT_ERRNO(ENOSYS), number);
    return filter.load();
}

/// Codecs need little, so this names the calls that are allowed. The others seem not to exist, which makes the C
/// library use older ones, such as clone for clone3. Files can be opened only if Landlock decides which.
bool confineDecoderCalls(bool hasLandlock)
{
    CallFilter filter(SCMP_ACT_ERRNO(ENOSYS));
    const auto allow = [&](const QByteArray &calls, const std::vector<scmp_arg_cmp> &conditions = {}) {
        filter.add(SCMP_ACT_ALLOW, calls, conditions);
    };
    allow("brk mmap munmap mremap mprotect madvise memfd_create ftruncate");
    allow("read readv pread64 write writev lseek close fstat newfstatat statx fstatfs poll ppoll recvmsg sendmsg "
          "eventfd2");
    allow("futex set_robust_list rseq membarrier sched_yield sched_getaffinity rt_sigaction rt_sigprocmask "
          "rt_sigreturn sigaltstack restart_syscall exit exit_group");
    allow("clock_gettime clock_getres gettimeofday time nanosleep clock_nanosleep getrandom getpid gettid getuid "
          "geteuid getgid getegid getresuid getresgid getrusage sysinfo uname");
    allow("clone", {{0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD}});
    allow("tgkill", {{0, SCMP_CMP_EQ, scmp_datum_t(::getpid())}});
    allow("prctl", {{0, SCMP_CMP_EQ, PR_SET_NAME}});
    allow("prlimit64", {{0, SCMP_CMP_EQ, 0}, {2, SCMP_CMP_EQ, 0}}); // To read its own limits.
    for (const int command : {F_GETFD, F_SETFD, F_GETFL, F_DUPFD_CLOEXEC, F_ADD_SEALS})
        allow("fcntl", {{1, SCMP_CMP_EQ, scmp_datum_t(command)}});
#ifdef __SANITIZE_ADDRESS__
    allow("pipe2"); // UBSan finds out whether memory is readable by writing it to a pipe.
#endif
    if (hasLandlock) {
        allow("openat", {{2, SCMP_CMP_MASKED_EQ, O_ACCMODE | O_CREAT | O_TRUNC, O_RDONLY}});
        allow("access faccessat faccessat2 getdents64 readlink readlinkat stat lstat");
    }
    return filter.load();
}

QStringList confine(const Grants &grants, bool (*confineCalls)(bool hasLandlock))
{
    QStringList given;
    if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return given;
    const bool hasLandlock = confineFiles(grants);
    if (hasLandlock)
        given << "files";
    // Drop all capabilities, in case we run as root.
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    ::syscall(SYS_capset, &header, none.data());
    if (confineCalls(hasLandlock))
        given << "network"
              << "processes";
    return given;
}

} // namespace

QStringList confineWorker(const QString &cacheFolder, const QStringList &driverFolders)
{
    return confine(workerGrants(cacheFolder, driverFolders), [](bool) { return confineWorkerCalls(); });
}

void confineDecoder()
{
    // Shared memory past the limit is then an error, not the end of the process.
    std::signal(SIGXFSZ, SIG_IGN);
    confine(fontGrants(), confineDecoderCalls);
}

} // namespace pixkiln
