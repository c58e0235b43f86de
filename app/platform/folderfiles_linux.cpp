#include "platform/folderfiles.h"

#include "core/base/text.h"

#include <QDir>
#include <QSet>

#include <cstdio>
#include <filesystem>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace pixkiln {
namespace {

tl::unexpected<Error> unwritable(const QString &path, const QString &cause = qt_error_string(errno))
{
    return fail(Error::Kind::File, Text::tr("%1: cannot be written: %2").arg(path, cause));
}

Result<Handle> openFolder(const QString &folder)
{
    std::error_code error;
    std::filesystem::create_directories(QFile::encodeName(folder).constData(), error);
    if (error)
        return unwritable(folder, qt_error_string(error.value()));
    Handle handle(::open(QFile::encodeName(folder).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!handle)
        return unwritable(folder);
    return handle;
}

/// Not every file system can sync a folder, so a failure is no error.
void syncFolder(const QString &folder)
{
    if (const Result<Handle> handle = openFolder(folder))
        ::fsync(handle->get());
}

bool renamed(const QString &from, const QString &to, unsigned flags = 0)
{
    return ::renameat2(AT_FDCWD, QFile::encodeName(from).constData(), AT_FDCWD, QFile::encodeName(to).constData(),
                       flags)
           == 0;
}

} // namespace

Result<> writeFolder(const QString &folder, const FolderFiles &files)
{
    QSet<QString> folders;
    for (const auto &[name, bytes] : files.asKeyValueRange()) {
        QFile file(folder + '/' + name);
        PK_CHECK(openFolder(QFileInfo(file).path()));
        if (!file.open(QIODevice::NewOnly | QIODevice::Unbuffered) || file.write(bytes) != bytes.size()
            || ::fsync(file.handle()) != 0)
            return unwritable(file.fileName());
        for (int depth = 0; depth <= name.count('/'); ++depth)
            folders << file.fileName().section('/', 0, -2 - depth);
    }
    std::ranges::for_each(folders, syncFolder);
    return {};
}

Result<> swapIn(const QString &folder, const QString &target, const QString &spare)
{
    if (const QFileInfo old(target); !old.exists() && !old.isSymLink()) {
        if (!renamed(folder, target))
            return unwritable(target);
    } else if (!renamed(folder, target, RENAME_EXCHANGE)) {
        if ((errno != EINVAL && errno != ENOSYS) || !renamed(target, spare))
            return unwritable(target);
        if (!renamed(folder, target)) {
            const auto failure = unwritable(target);
            renamed(spare, target);
            return failure;
        }
        renamed(spare, folder);
    }
    syncFolder(QFileInfo(target).path());
    return {};
}

Result<> removeTree(const QString &path)
{
    std::error_code error;
    std::filesystem::remove_all(QFile::encodeName(path).constData(), error);
    if (error)
        return fail(Error::Kind::File, Text::tr("%1: cannot be removed: %2").arg(path, qt_error_string(error.value())));
    return {};
}

Result<Handle> lockFolder(const QString &folder)
{
    Result<Handle> handle = openFolder(folder);
    // If the file system does not support locks, continue without one.
    while (handle && ::flock(handle->get(), LOCK_EX) != 0 && errno == EINTR) {
    }
    return handle;
}

} // namespace pixkiln
