#pragma once

#include "support/support.h"

#include <QCoreApplication>
#include <QDir>

#include <csignal>
#include <unistd.h>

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

/// The processor time of `process` and of all that it has started, whether they still run or not.
inline double processorSeconds(qint64 process)
{
    const QByteArray text = readFile(QString("/proc/%1/stat").arg(process));
    double seconds = 0;
    for (const QByteArray &ticks : text.mid(text.lastIndexOf(')') + 2).split(' ').mid(11, 4))
        seconds += ticks.toDouble() / double(::sysconf(_SC_CLK_TCK));
    for (const QByteArray &child : childrenOf(process))
        seconds += processorSeconds(child.toLongLong());
    return seconds;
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
