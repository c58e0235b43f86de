#pragma once

#include "support/support.h"

#include <QCoreApplication>
#include <QDir>

#include <csignal>

namespace pixkiln::test {

/// The ids of the processes that `process` has started.
inline QByteArrayList childrenOf(qint64 process)
{
    QByteArray ids;
    for (const QFileInfo &task :
         QDir(QString("/proc/%1/task").arg(process)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
        ids += readFile(task.filePath() + "/children");
    return ids.isEmpty() ? QByteArrayList() : ids.trimmed().split(' ');
}

/// Kills the workers that this process has started. Returns whether there was one.
inline bool killWorkers()
{
    bool any = false;
    for (const QByteArray &id : childrenOf(QCoreApplication::applicationPid()))
        any |=
            QFile::symLinkTarget("/proc/" + id + "/exe").endsWith("pixkiln-worker") && ::kill(id.toInt(), SIGKILL) == 0;
    return any;
}

} // namespace pixkiln::test
