#pragma once

#include "core/base/result.h"

#include <QHash>
#include <QStringList>

#include <condition_variable>
#include <functional>
#include <memory>

namespace pixkiln {

struct DeviceContext;
struct Kernel;
using KernelPtr = std::shared_ptr<Kernel>;

/// Built programs: in memory by the caller's key, and on disk by their source, the device and its driver. Any thread
/// may call it, and several processes may share the folder. The driver's own cache, in `driver` there,
/// is emptied whenever ours is pruned.
class ProgramCache
{
public:
    using Source = std::function<Result<QString>()>;
    struct Built {
        KernelPtr kernel;
        bool compiled = false; ///< By this call, rather than found.
    };

    ProgramCache(std::shared_ptr<const DeviceContext> context, QString folder);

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
        std::optional<Result<KernelPtr>> result; ///< Nothing while a thread builds it.
        quint64 lastUse = 0;
    };

    QString pathOf(const QString &source) const;
    Result<Built> build(const QStringList &entries, const Source &source);
    void forgetOldest();

    std::shared_ptr<const DeviceContext> m_context;
    QString m_folder;
    std::mutex m_mutex;
    std::condition_variable m_built;
    QHash<QString, Entry> m_entries;
    /// By source and entries. Keys may differ where those do not, and PoCL leaks a little with each program that it
    /// loads.
    QHash<QString, std::weak_ptr<KernelPtr::element_type>> m_loaded;
    quint64 m_uses = 0;
    qint64 m_compiles = 0;
};

} // namespace pixkiln
