#include "platform/atomicfile.h"

#include "core/base/text.h"
#include "platform/sharedmemory.h"

#include <QFile>
#include <QFileInfo>
#include <QRandomGenerator>
#include <QScopeGuard>

#include <shared_mutex>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace pixkiln {
namespace {

constexpr mode_t newFileMode = 0666;

/// Held while a temporary file may exist.
std::shared_mutex writing;

// The functions here leave the cause of a failure in errno.

bool writeAll(const Handle &file, QByteArrayView bytes)
{
    while (!bytes.isEmpty()) {
        const ssize_t written = ::write(file.get(), bytes.data(), size_t(bytes.size()));
        if (written < 0 && errno != EINTR)
            return false;
        bytes = bytes.sliced(std::max<ssize_t>(written, 0));
    }
    return true;
}

/// Opens an unnamed temporary file, which is not left behind even if the process is killed. The handle is invalid if
/// the file system does not support such files.
Handle openUnnamed([[maybe_unused]] const Handle &folder)
{
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) == 0)
        return Handle(::openat(folder.get(), ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, newFileMode));
#endif
    return {};
}

bool giveName(const Handle &file, const Handle &folder, const QByteArray &name)
{
    const QByteArray link = "/proc/self/fd/" + QByteArray::number(file.get());
    return ::linkat(AT_FDCWD, link.constData(), folder.get(), name.constData(), AT_SYMLINK_FOLLOW) == 0;
}

/// Returns the errno of the failure, or 0 on success.
int replace(const QFileInfo &target, const struct stat *old, QByteArrayView bytes)
{
    const std::shared_lock lock(writing);
    const Handle folder(::open(QFile::encodeName(target.path()).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!folder)
        return errno;

    const QByteArray temporary = ".pixkiln-" + QByteArray::number(QRandomGenerator::system()->generate64(), 16);
    Handle file = openUnnamed(folder);
    const bool unnamed = bool(file);
    if (!unnamed)
        file =
            Handle(::openat(folder.get(), temporary.constData(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, newFileMode));
    if (!file)
        return errno;
    auto cleanUp = qScopeGuard([&] { ::unlinkat(folder.get(), temporary.constData(), 0); });

    if (old) {
        // Failures are ignored: not every user may change a file's owner, and not every file system has permissions.
        std::ignore = ::fchown(file.get(), old->st_uid, old->st_gid);
        ::fchmod(file.get(), old->st_mode & 0777);
    }
    if (!writeAll(file, bytes) || ::fsync(file.get()) != 0 || (unnamed && !giveName(file, folder, temporary)))
        return errno;
    const QByteArray name = QFile::encodeName(target.fileName());
    if (::renameat(folder.get(), temporary.constData(), folder.get(), name.constData()) != 0)
        return errno;
    cleanUp.dismiss();
    ::fsync(folder.get()); // If this fails, a power cut at worst brings back the old file, intact.
    return 0;
}

int writeTo(const QString &path, QByteArrayView bytes)
{
    const QByteArray name = QFile::encodeName(path);
    struct stat old = {};
    if (::stat(name.constData(), &old) != 0)
        return replace(QFileInfo(path), nullptr, bytes);
    if (!S_ISREG(old.st_mode)) {
        const Handle device(::open(name.constData(), O_WRONLY | O_CLOEXEC));
        return device && writeAll(device, bytes) ? 0 : errno;
    }
    // Check the permission first, because a rename would replace even a write-protected file.
    if (::access(name.constData(), W_OK) != 0)
        return errno;
    return replace(QFileInfo(QFileInfo(path).canonicalFilePath()), &old, bytes);
}

/// Returns the errno of the failure, or 0 on success.
int renameUnlessTaken(const QString &from, const QString &to)
{
    const QByteArray oldName = QFile::encodeName(from), newName = QFile::encodeName(to);
#ifdef RENAME_NOREPLACE
    if (::renameat2(AT_FDCWD, oldName.constData(), AT_FDCWD, newName.constData(), RENAME_NOREPLACE) == 0)
        return 0;
    if (errno != EINVAL && errno != ENOSYS)
        return errno;
#endif
    if (QFileInfo::exists(to))
        return EEXIST;
    return ::rename(oldName.constData(), newName.constData()) == 0 ? 0 : errno;
}

int moveByCopying(const QString &from, const QString &to)
{
    QFile source(from);
    struct stat old = {};
    if (::access(QFile::encodeName(QFileInfo(from).path()).constData(), W_OK) != 0 || !source.open(QIODevice::ReadOnly)
        || ::fstat(source.handle(), &old) != 0)
        return errno;
    const uchar *bytes = source.map(0, source.size());
    if (!bytes && source.size() > 0)
        return EIO;
    const QString folder = QFileInfo(to).path();
    QFile copy(folder + "/.pixkiln-" + QString::number(QRandomGenerator::system()->generate64(), 16));
    int cause = replace(QFileInfo(copy), &old, {bytes, source.size()});
    if (cause == 0 && copy.open(QIODevice::Append))
        copy.setFileTime(source.fileTime(QFile::FileModificationTime), QFile::FileModificationTime);
    cause = cause != 0 ? cause : renameUnlessTaken(copy.fileName(), to);
    if (cause != 0)
        return copy.remove(), cause;
    ::fsync(Handle(::open(QFile::encodeName(folder).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)).get());
    source.remove();
    return 0;
}

} // namespace

Result<> moveFile(const QString &from, const QString &to)
{
    int cause = renameUnlessTaken(from, to);
    if (cause == EXDEV)
        cause = moveByCopying(from, to);
    if (cause == 0)
        return {};
    return fail(Error::Kind::File, Text::tr("%1 cannot be moved to %2: %3").arg(from, to, qt_error_string(cause)));
}

Result<> writeFileAtomically(const QString &path, QByteArrayView bytes)
{
    const int cause = writeTo(path, bytes);
    if (cause == 0)
        return {};
    const QString reason = cause == ENOENT ? Text::tr("its folder does not exist") : qt_error_string(cause);
    return fail(Error::Kind::File, Text::tr("%1: cannot be written: %2").arg(path, reason));
}

void endFileWrites()
{
    writing.lock();
}

QByteArray fileIdentity(const QString &path)
{
    struct stat status = {};
    if (::stat(QFile::encodeName(path).constData(), &status) != 0)
        return {};
    return QByteArray::number(quint64(status.st_dev)) + ':' + QByteArray::number(quint64(status.st_ino));
}

bool isSameFile(const QString &a, const QString &b)
{
    const QByteArray identity = fileIdentity(a);
    return !identity.isEmpty() && identity == fileIdentity(b);
}

} // namespace pixkiln
