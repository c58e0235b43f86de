#include "photos/privatefiles.h"

#include "photos/pictureidentity.h"
#include "platform/files.h"

#include <QDir>

namespace pixkiln {

namespace {

QString pathDigest(const QString &path)
{
    const QFileInfo file(path);
    const QString folder = QFileInfo(file.absolutePath()).canonicalFilePath();
    return digestOf(((folder.isEmpty() ? file.absolutePath() : folder) + u'/' + file.fileName()).toUtf8());
}

} // namespace

PrivateFiles::PrivateFiles(const QString &folderName) : m_folder(userDataPath(folderName)) {}

QString PrivateFiles::fileFor(const QString &path, const QString &digest) const
{
    return m_folder + u'/' + pathDigest(path) + u'-' + digest + ".json";
}

QString PrivateFiles::formerFileFor(const QString &path) const
{
    return m_folder + u'/' + pathDigest(path) + ".json";
}

QStringList PrivateFiles::relativesOf(const QString &path, const QString &digest)
{
    // File times may have a resolution of two seconds, so a listing made that soon after a change may have missed
    // another.
    if (!m_listedAt.isValid() || QFileInfo(m_folder).lastModified() > m_listedAt.addSecs(-2)) {
        m_listedAt = QDateTime::currentDateTime();
        m_names = QDir(m_folder).entryList({"*-*.json"}, QDir::Files, QDir::NoSort);
    }
    const QString start = pathDigest(path) + u'-', end = u'-' + digest + ".json";
    QStringList files;
    for (const QString &name : std::as_const(m_names)) {
        if (name.startsWith(start) != name.endsWith(end))
            files << m_folder + u'/' + name;
    }
    std::ranges::sort(files, std::greater(),
                      [](const QString &file) { return QFileInfo(file).lastModified().toMSecsSinceEpoch(); });
    return files;
}

QStringList PrivateFiles::filesOf(const QString &path) const
{
    QStringList files = QDir(m_folder).entryList({pathDigest(path) + "*.json"}, QDir::Files, QDir::NoSort);
    for (QString &file : files)
        file.prepend(m_folder + u'/');
    return files;
}

QString PrivateFiles::movedFile(const QString &file, const QString &path) const
{
    const QString digest = pathDigest(path);
    return m_folder + u'/' + digest + QFileInfo(file).fileName().mid(digest.size());
}

void PrivateFiles::trim(int mostFiles, qint64 mostBytes) const
{
    for (const QFileInfo &file : QDir(m_folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        mostBytes -= file.size();
        if (--mostFiles < 0 || mostBytes < 0)
            QFile::remove(file.filePath());
    }
}

} // namespace pixkiln
