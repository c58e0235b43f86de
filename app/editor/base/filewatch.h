#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

namespace pixkiln {

/// Watches files and folders for changes, including by programs that save by replacing the file.
class FileWatch : public QObject
{
    Q_OBJECT

public:
    explicit FileWatch(QObject *parent = nullptr);

    /// They need not exist yet.
    void setPaths(const QStringList &paths);

Q_SIGNALS:
    /// A watched path, or something else in its folder, may have changed. A burst of writes is debounced into one
    /// signal.
    void changed();

private:
    QStringList m_paths;
    QFileSystemWatcher m_watcher;
    QTimer m_burst;
};

} // namespace pixkiln
