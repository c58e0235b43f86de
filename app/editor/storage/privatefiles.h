#pragma once

#include <QDateTime>
#include <QStringList>

namespace pixkiln {

/// A folder in the user's data folder that holds one JSON file for each picture.
///
/// A file's name is a digest of the picture's path followed by one of its content. So it is found again after either
/// has changed, and another picture that takes over the path gets a file of its own.
class PrivateFiles
{
public:
    explicit PrivateFiles(const QString &folderName);

    const QString &folder() const { return m_folder; }
    /// The file of the picture at `path` whose fileDigest() is `digest`. It need not exist.
    QString fileFor(const QString &path, const QString &digest) const;
    /// The existing files that have only the path in common with that one, or only the content. The newest is first.
    QStringList relativesOf(const QString &path, const QString &digest);
    /// Where release 0.1.0 kept the file of whichever picture was at `path`.
    QString formerFileFor(const QString &path) const;

    /// Deletes the files that were written longest ago, until both bounds hold.
    void trim(int mostFiles, qint64 mostBytes) const;

private:
    QString m_folder;
    QStringList m_names; ///< The folder's listing, as of m_listedAt.
    QDateTime m_listedAt;
};

} // namespace pixkiln
