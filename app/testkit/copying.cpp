#include "testkit/copying.h"

#include <QDirIterator>

namespace pixkiln::testkit {

QString nameOfFile(const QString &path)
{
    return QFileInfo(QDir::cleanPath(QDir(path).absolutePath())).fileName();
}

Result<> copyFiles(const QString &from, const QString &to, qint64 mostBytes)
{
    if (!QFileInfo::exists(from))
        return fail(Error::Kind::File, from + ": there is no such file or folder");
    if (QFileInfo::exists(to))
        return fail(Error::Kind::File, to + ": is there already");

    // All is listed first, since `to` may lie inside `from`.
    QFileInfoList entries{QFileInfo(from)};
    QDirIterator below(from, QDir::Files | QDir::Dirs | QDir::Hidden | QDir::NoDotAndDotDot,
                       QDirIterator::Subdirectories | QDirIterator::FollowSymlinks);
    for (qint64 bytes = entries.first().size();; bytes += entries.last().size()) {
        if (bytes > mostBytes)
            return fail(Error::Kind::Limit, QStringLiteral("%1: has more than %2 MB").arg(from).arg(mostBytes >> 20));
        if (!below.hasNext())
            break;
        entries << below.nextFileInfo();
    }

    for (const QFileInfo &entry : std::as_const(entries)) {
        const QString copy = QDir::cleanPath(to + u'/' + entry.filePath().sliced(entries.first().filePath().size()));
        if (const QString folder = entry.isDir() ? copy : QFileInfo(copy).path(); !QDir().mkpath(folder))
            return fail(Error::Kind::File, folder + ": cannot make this folder");
        if (entry.isDir())
            continue;
        if (QFile file(entry.filePath()); !file.copy(copy))
            return fail(Error::Kind::File, entry.filePath() + ": " + file.errorString());
        QFile::setPermissions(copy, entry.permissions() | QFile::WriteOwner);
    }
    return {};
}

} // namespace pixkiln::testkit
