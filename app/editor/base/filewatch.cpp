#include "editor/base/filewatch.h"

#include <QFileInfo>

namespace pixkiln {

FileWatch::FileWatch(QObject *parent) : QObject(parent)
{
    m_burst.setSingleShot(true);
    m_burst.setInterval(120);
    m_burst.callOnTimeout(this, [this] {
        // Replacing a file ends its watch, so watch the paths again.
        setPaths(m_paths);
        Q_EMIT changed();
    });
    const auto note = [this] {
        if (!m_burst.isActive())
            m_burst.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, note);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, note);
}

void FileWatch::setPaths(const QStringList &paths)
{
    m_paths = paths;
    QStringList wanted = paths;
    for (const QString &path : paths) {
        // Only what exists can be watched, so the nearest folder that does stands in for those still to be made.
        QFileInfo folder(QFileInfo(path).absolutePath());
        while (!path.isEmpty() && !folder.exists() && !folder.isRoot())
            folder.setFile(folder.absolutePath());
        wanted.append(folder.filePath());
    }
    wanted.removeDuplicates();
    wanted.removeIf([](const QString &path) { return !QFileInfo::exists(path); });

    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    if (!wanted.isEmpty())
        m_watcher.addPaths(wanted);
}

} // namespace pixkiln
