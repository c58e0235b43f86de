#pragma once

#include <QDateTime>
#include <QStringList>

namespace pixkiln {

/// A folder in the user's data folder that holds one JSON file for each picture.
///
/// Each file's name is a digest of the picture's path followed by a digest of its content. So the file can still be
/// found after either has changed, and another picture that takes over the path gets its own file.
class PrivateFiles
{
public:
    explicit PrivateFiles(const QString &folderName);

    const QString &folder() const { return m_folder; }
    /// The file of the picture at `path` whose fileDigest() is `digest`. It need not exist.
    QString fileFor(const QString &path, const QString &digest) const;
    /// The existing files whose name matches only `path` or only `digest`, newest first.
    QStringList relativesOf(const QString &path, const QString &digest);
    /// The file's name in the legacy naming scheme, which depends only on the picture's `path`.
    QString formerFileFor(const QString &path) const;
    /// The existing files of all pictures that have been at `path`.
    QStringList filesOf(const QString &path) const;
    /// The name of one of those files, once its picture is at `path`.
    QString movedFile(const QString &file, const QString &path) const;

    /// Deletes the least recently written files until both limits are met.
    void trim(int mostFiles, qint64 mostBytes) const;

private:
    QString m_folder;
    QStringList m_names; ///< The folder's listing, as of m_listedAt.
    QDateTime m_listedAt;
};

} // namespace pixkiln
