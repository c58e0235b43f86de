#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QMap>
#include <QStringList>

#include <condition_variable>
#include <functional>
#include <memory>

namespace pixkiln {

struct DeviceContext;
struct Kernel;
using KernelPtr = std::shared_ptr<Kernel>;

/// Caches built programs: in memory by the caller's key, and on disk by their source, the device and its driver. It is
/// thread-safe, and several processes may share the folder. Whenever the disk cache is pruned, the driver's own cache
/// in the same folder is replaced too (see platform/drivercache.h).
class ProgramCache
{
public:
    using Source = std::function<Result<QString>()>;
    struct Built {
        KernelPtr kernel;
        bool compiled = false; ///< True if this call compiled it, and false for a cache hit.
    };

    /// Told a program's id before the compiler starts on it, and again afterward. It is called on the compiling thread.
    using Watcher = std::function<void(const QString &program, bool isCompiling)>;

    ProgramCache(std::shared_ptr<const DeviceContext> context, QString folder);

    /// `crashes` says how many times each program has crashed the compiler. A program that has done so twice or more is
    /// built in a plainer form, which the disk cache then keeps in its place. Call this before the first get().
    void watchCompiler(Watcher watcher, QMap<QString, int> crashes);

    /// Whether get() would return without compiling.
    bool isBuilt(const QString &key, const Source &source);
    /// A failed build is Kind::Compile, with the compiler's log as its details and no message.
    Result<Built> get(const QString &key, const QStringList &entries, const Source &source);

    struct Counts {
        qint64 held = 0, compiled = 0, found = 0;
    };
    Counts counts();

private:
    struct Entry {
        std::optional<Result<KernelPtr>> result; ///< Empty while a thread is building the program.
        quint64 lastUse = 0;
    };

    QString pathOf(const QString &source) const;
    Result<Built> build(const QStringList &entries, const Source &source);
    void forgetOldest();

    std::shared_ptr<const DeviceContext> m_context;
    QString m_folder;
    Watcher m_watcher = [](const QString &, bool) {};
    QMap<QString, int> m_crashes;
    std::mutex m_mutex;
    std::condition_variable m_built;
    QHash<QString, Entry> m_entries;
    /// The loaded programs by source and entry points, so that different keys for the same program share it. PoCL leaks
    /// a little memory with each program that it loads.
    QHash<QString, std::weak_ptr<KernelPtr::element_type>> m_loaded;
    quint64 m_uses = 0;
    qint64 m_compiles = 0;
};

} // namespace pixkiln
