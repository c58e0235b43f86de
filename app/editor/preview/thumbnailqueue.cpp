#include "editor/preview/thumbnailqueue.h"

namespace pixkiln {

namespace {

/// Longer than the gaps between the frames of a drag.
constexpr int quietMs = 300;

} // namespace

ThumbnailQueue::ThumbnailQueue()
{
    m_start.setSingleShot(true);
    m_start.callOnTimeout([this] { startNext(); });
}

void ThumbnailQueue::request(const void *owner, const QString &key, Job job)
{
    const auto same = [&](const Entry &entry) { return entry.owner == owner && entry.key == key; };
    if (same(m_running))
        return;
    if (!m_start.isActive()) {
        // The requests of one paint event arrive together, and go ahead of those from earlier paints.
        m_waiting = std::exchange(m_fresh, {}) + m_waiting;
        m_start.start(0);
    }
    m_fresh.removeIf(same);
    m_waiting.removeIf(same);
    m_fresh.append({owner, key, std::move(job)});
}

void ThumbnailQueue::drop(const void *owner)
{
    const auto owned = [owner](const Entry &entry) { return entry.owner == owner; };
    m_fresh.removeIf(owned);
    m_waiting.removeIf(owned);
    if (owned(m_running))
        m_running = {};
}

void ThumbnailQueue::setPaused(bool paused)
{
    m_paused = paused;
    if (!paused)
        m_start.start(quietMs);
}

void ThumbnailQueue::startNext()
{
    m_waiting = std::exchange(m_fresh, {}) + m_waiting;
    if (m_paused || m_start.isActive() || m_tasks.isBusy() || m_waiting.isEmpty())
        return;
    m_running = m_waiting.takeFirst();
    m_tasks.run(std::exchange(m_running.job, {}), [this](const std::function<void()> &deliver) {
        if (std::exchange(m_running, {}).owner)
            deliver();
        startNext();
    });
}

} // namespace pixkiln
