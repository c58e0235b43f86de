#pragma once

#include "core/result.h"
#include "core/sharedmemory.h"

#include <QByteArrayView>

namespace pixkiln {

/// A file that takes the place of `path` only once it is whole and on the disk. Until commit(), and if anything fails
/// or the process is killed, what was at `path` stays as it was. It keeps the permissions of the file that it replaces,
/// and follows a symbolic link.
class AtomicFile
{
public:
    static Result<AtomicFile> create(const QString &path);

    AtomicFile(AtomicFile &&other) noexcept;
    AtomicFile &operator=(AtomicFile &&) = delete;
    ~AtomicFile();

    Result<> write(QByteArrayView bytes);
    /// Syncs, then renames.
    Result<> commit();

private:
    AtomicFile() = default;
    Error failure(int code) const;

    QString m_shownPath;
    QByteArray m_target;
    QByteArray m_temporary; ///< Empty while the file has no name.
    Handle m_handle;
};

/// Writes `bytes` through an AtomicFile.
Result<> writeFileAtomically(const QString &path, QByteArrayView bytes);

/// Whether two paths lead to one existing file, through links or not.
bool isSameFile(const QString &a, const QString &b);

} // namespace pixkiln
