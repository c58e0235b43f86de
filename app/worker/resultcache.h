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

/// What stays on the device between requests: uploaded pictures, and the passes of recent previews.
class ResultCache
{
public:
    struct Entry {
        size_t hash = 0; ///< Of the pixels.
        /// Of what they are for. A new entry replaces one with its role, so that dragging a slider reuses one buffer.
        size_t role = 0;
        BufferRegion part;
        qint64 bytes = 0;
        quint64 memoryId = 0; ///< Of the shared memory that it was uploaded from, if any.
    };

    explicit ResultCache(qint64 mostBytes) : m_mostBytes(mostBytes) {}

    /// An entry with those pixels that covers `region`.
    std::optional<BufferRegion> find(size_t hash, const QRect &region);
    void insert(const Entry &entry);
    void removeRole(size_t role);
    void removeMemory(quint64 memoryId);
    void clear() { m_entries.clear(); }

    /// What the kernel that made those pixels showed. It outlasts them, since later passes may be all that is kept.
    QList<Readback> readbacks(size_t hash) const;
    void setReadbacks(size_t hash, const QList<Readback> &readbacks);

private:
    qint64 m_mostBytes;
    std::list<Entry> m_entries;                                ///< The least recently used first.
    std::list<std::pair<size_t, QList<Readback>>> m_readbacks; ///< The newest first.
};

} // namespace pixkiln
