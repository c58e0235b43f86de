#pragma once

#include "device/device.h"

#include <list>

namespace pixkiln {

/// A buffer that holds a rectangle of a picture.
struct BufferRegion {
    BufferPtr buffer;
    QRect region;
    int stride = 0; ///< In pixels.
};

/// Caches buffers on the device between requests: uploaded pictures, and the results of passes in recent previews.
class ResultCache
{
public:
    struct Entry {
        size_t hash = 0; ///< Identifies the pixels.
        /// Identifies the entry's place in the edit, whatever the parameter values. A new entry replaces the entry with
        /// the same role, so that dragging a slider reuses one buffer.
        size_t role = 0;
        BufferRegion part;
        qint64 bytes = 0;
        quint64 memoryId = 0; ///< The id of the shared memory that it was uploaded from, if any.
    };

    explicit ResultCache(qint64 mostBytes) : m_mostBytes(mostBytes) {}

    /// An entry with this `hash` that covers `region`.
    std::optional<BufferRegion> find(size_t hash, const QRect &region);
    void insert(const Entry &entry);
    void removeRole(size_t role);
    void removeMemory(quint64 memoryId);
    void clear() { m_entries.clear(); }

    /// The readbacks of the kernel that made the pixels with `hash`. They outlive the pixels' entry, because the kernel
    /// does not run again while a later pass is cached.
    QList<Readback> readbacks(size_t hash) const;
    void setReadbacks(size_t hash, const QList<Readback> &readbacks);

private:
    qint64 m_mostBytes;
    std::list<Entry> m_entries;                                ///< The least recently used first.
    std::list<std::pair<size_t, QList<Readback>>> m_readbacks; ///< The newest first.
};

} // namespace pixkiln
