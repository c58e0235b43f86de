#pragma once

#include "core/request/deviceinfo.h"

#include <QTemporaryDir>

namespace pixkiln {

/// Whose code a worker runs. Each kind has caches of its own, and may write only there.
enum class Trust { BuiltIn, ThirdParty };

/// What a worker is given to live in: the folder of its caches, and the drivers that it may load.
class WorkerHome
{
public:
    explicit WorkerHome(Trust trust);

    /// In the user's cache folder, or a temporary one if that cannot be written.
    const QString &folder() const { return m_folder; }
    /// NAME=value, for what must differ from this process.
    QStringList environment() const;

    /// A driver trusts its own cache, and crashes on a damaged one. So after a crash, workers get an empty one, which
    /// ours refills without compiling.
    void setDriverCacheAside();
    /// If that has helped, a new cache takes the place of the usual one; if not, the usual one is used again.
    void judgeDriverCache(bool isDamaged);

    /// The .icd files of the system's drivers.
    static QStringList installedDrivers();
    /// From now on, a worker loads only these.
    void useDrivers(const QStringList &icdFiles);

private:
    QString m_folder;
    std::unique_ptr<QTemporaryDir> m_spare;
    std::unique_ptr<QTemporaryDir> m_ownDriverCache;
    std::unique_ptr<QTemporaryDir> m_drivers;
};

} // namespace pixkiln
