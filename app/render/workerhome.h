#pragma once

#include <QTemporaryDir>

namespace pixkiln {

/// Whose code a worker runs. Each level has its own caches, and a worker may write only to those of its level.
enum class Trust { BuiltIn, ThirdParty };

/// A worker's environment: the folder of its caches, and the variables that point its driver there.
class WorkerHome
{
public:
    explicit WorkerHome(Trust trust);

    /// In the user's cache folder, or a temporary one if that cannot be written.
    const QString &folder() const { return m_folder; }
    /// NAME=value entries for the variables that must differ from this process's.
    QStringList environment() const;

    /// Gives new workers a temporary, empty driver cache. Call this after a crash, since a driver may crash on a
    /// damaged cache. Our program cache refills the new one without compiling.
    void startDriverCacheTrial();
    /// Ends the trial that startDriverCacheTrial() began. If `isDamaged`, the usual driver cache is replaced by a new
    /// one; otherwise it is used again.
    void endDriverCacheTrial(bool isDamaged);

private:
    QString m_folder;
    std::unique_ptr<QTemporaryDir> m_spare;
    std::unique_ptr<QTemporaryDir> m_ownDriverCache;
};

} // namespace pixkiln
