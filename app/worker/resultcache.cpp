#include "worker/resultcache.h"

namespace pixkiln {

std::optional<BufferRegion> ResultCache::find(size_t hash, const QRect &region)
{
    const auto found = std::ranges::find_if(
        m_entries, [&](const Entry &entry) { return entry.hash == hash && entry.part.region.contains(region); });
    if (found == m_entries.end())
        return std::nullopt;
    m_entries.splice(m_entries.end(), m_entries, found);
    return found->part;
}

void ResultCache::insert(const Entry &entry)
{
    constexpr size_t mostEntries = 512;
    removeRole(entry.role);
    m_entries.push_back(entry);
    qint64 bytes = 0;
    for (const Entry &held : m_entries)
        bytes += held.bytes;
    for (; bytes > m_mostBytes || m_entries.size() > mostEntries; m_entries.pop_front())
        bytes -= m_entries.front().bytes;
}

QList<Readback> ResultCache::readbacks(size_t hash) const
{
    const auto found = std::ranges::find_if(m_readbacks, [&](const auto &entry) { return entry.first == hash; });
    return found == m_readbacks.end() ? QList<Readback>() : found->second;
}

void ResultCache::setReadbacks(size_t hash, const QList<Readback> &readbacks)
{
    if (!readbacks.isEmpty())
        m_readbacks.emplace_front(hash, readbacks);
    if (m_readbacks.size() > 64)
        m_readbacks.pop_back();
}

void ResultCache::removeRole(size_t role)
{
    m_entries.remove_if([&](const Entry &entry) { return entry.role == role; });
}

void ResultCache::removeMemory(quint64 memoryId)
{
    m_entries.remove_if([&](const Entry &entry) { return entry.memoryId == memoryId; });
}

} // namespace pixkiln
