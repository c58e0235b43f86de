#include "render/workerhome.h"

#include "platform/drivercache.h"

#include <QDateTime>
#include <QStandardPaths>
#include <QTemporaryFile>

namespace pixkiln {

WorkerHome::WorkerHome(Trust trust)
    : m_folder(QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/pixkiln/kernels/"
               + (trust == Trust::BuiltIn ? "built-in" : "third-party"))
{
    // Write a byte, to detect a full disk too.
    const auto isWritable = [](const QString &folder) {
        QTemporaryFile probe(folder + "/probe");
        return QDir().mkpath(folder) && probe.open() && probe.putChar(0) && probe.flush();
    };
    if (!isWritable(newestDriverCache(m_folder))) {
        m_spare = std::make_unique<QTemporaryDir>();
        m_folder = m_spare->path();
        QDir(m_folder).mkdir("driver");
    }
}

QStringList WorkerHome::environment() const
{
    const QString cache = m_ownDriverCache ? m_ownDriverCache->path() : newestDriverCache(m_folder);
    QStringList entries;
    for (const char *name : {"XDG_CACHE_HOME=", "POCL_CACHE_DIR=", "CUDA_CACHE_PATH=", "TMPDIR="})
        entries << name + cache;
    return entries;
}

void WorkerHome::startDriverCacheTrial()
{
    // Delete old temporary caches that killed processes left behind.
    for (const QFileInfo &left : QDir(m_folder).entryInfoList({"retry-*"}, QDir::Dirs))
        if (left.lastModified().daysTo(QDateTime::currentDateTime()) > 7)
            QDir(left.filePath()).removeRecursively();
    m_ownDriverCache = std::make_unique<QTemporaryDir>(m_folder + "/retry-XXXXXX");
    if (!m_ownDriverCache->isValid())
        m_ownDriverCache.reset();
}

void WorkerHome::endDriverCacheTrial(bool isDamaged)
{
    if (isDamaged)
        renewDriverCache(m_folder);
    else
        m_ownDriverCache.reset();
}

} // namespace pixkiln
