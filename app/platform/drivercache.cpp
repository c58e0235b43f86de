#include "platform/drivercache.h"

#include <QDateTime>

namespace pixkiln {

QString newestDriverCache(const QDir &folder)
{
    constexpr qint64 dayMs = 24 * 3600 * 1000;
    const QStringList names = folder.entryList({"driver*"}, QDir::Dirs, QDir::Name);
    for (qsizetype i = 1; i < names.size(); ++i)
        if (names[i].section('-', 1).toLongLong() + dayMs < QDateTime::currentMSecsSinceEpoch())
            QDir(folder.filePath(names[i - 1])).removeRecursively();
    return folder.filePath(names.value(names.size() - 1, "driver"));
}

void renewDriverCache(const QDir &folder)
{
    folder.mkdir("driver-" + QString::number(QDateTime::currentMSecsSinceEpoch()));
}

} // namespace pixkiln
