#pragma once

#include "core/result.h"

#include <QHash>

#include <condition_variable>
#include <functional>
#include <memory>

namespace pixkiln {

struct DeviceContext;
struct Kernel;
using KernelPtr = std::shared_ptr<Kernel>;

/// Built programs: in memory by the caller's key, and on disk by their source, the device and its driver. Any thread
/// may call it, and several processes may share the folder.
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
    Result<Built> get(const QString &key, const QString &entry, const Source &source);

private:
    struct Entry {
        std::optional<Result<KernelPtr>> result; ///< Nothing while a thread builds it.
        quint64 lastUse = 0;
    };

    QString pathOf(const QString &source) const;
    Result<Built> build(const QString &entry, const Source &source) const;
    void forgetOldest();

    std::shared_ptr<const DeviceContext> m_context;
    QString m_folder;
    std::mutex m_mutex;
    std::condition_variable m_built;
    QHash<QString, Entry> m_entries;
    quint64 m_uses = 0;
};

} // namespace pixkiln
