#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace pixkiln {

/// Notices changes to some files and folders, also by a program that saves by replacing the file.
class FileWatch : public QObject
{
    Q_OBJECT

public:
    explicit FileWatch(QObject *parent = nullptr);

    /// They need not exist yet.
    void setPaths(const QStringList &paths);

Q_SIGNALS:
    /// One of them, or something beside it, may have changed. A burst of writes gives one signal.
    void changed();

private:
    QStringList m_paths;
    QFileSystemWatcher m_watcher;
    QTimer m_burst;
};

} // namespace pixkiln
