#include "editor/preview/thumbnailqueue.h"

namespace pixkiln {

namespace {

/// Longer than the gaps between the frames of a drag.
constexpr int quietMs = 300;

} // namespace

ThumbnailQueue::ThumbnailQueue(int threads) : m_lanes(threads)
{
    for (QTimer *timer : {&m_start, &m_quiet}) {
        timer->setSingleShot(true);
        timer->callOnTimeout([this] { startNext(); });
    }
}

void ThumbnailQueue::request(const void *owner, const QString &key, Job job)
{
    const auto same = [&](const Entry &entry) { return entry.owner == owner && entry.key == key; };
    if (std::ranges::any_of(m_lanes, same, &Lane::running))
        return;
    if (!m_start.isActive()) {
        // The requests of one paint event arrive together, and go ahead of those from earlier paints.
        m_waiting = std::exchange(m_fresh, {}) + m_waiting;
        m_start.start(m_waiting.isEmpty() ? 0 : 10);
    }
    m_fresh.removeIf(same);
    m_waiting.removeIf(same);
    m_fresh.append({owner, key, std::move(job)});
}

void ThumbnailQueue::drop(const void *owner)
{
    dropWaiting(owner);
    for (Lane &lane : m_lanes) {
        if (lane.running.owner == owner)
            lane.running = {};
    }
}

void ThumbnailQueue::dropWaiting(const void *owner)
{
    const auto owned = [owner](const Entry &entry) { return entry.owner == owner; };
    m_fresh.removeIf(owned);
    m_waiting.removeIf(owned);
}

bool ThumbnailQueue::isBusy() const
{
    return !m_fresh.isEmpty() || !m_waiting.isEmpty() || std::ranges::any_of(m_lanes, &TaskQueue::isBusy, &Lane::tasks);
}

void ThumbnailQueue::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) && !paused)
        m_quiet.start(quietMs);
}

void ThumbnailQueue::startNext()
{
    m_waiting = std::exchange(m_fresh, {}) + m_waiting;
    for (Lane &lane : m_lanes) {
        if (m_paused || m_quiet.isActive() || lane.tasks.isBusy() || m_waiting.isEmpty())
            continue;
        lane.running = m_waiting.takeFirst();
        lane.tasks.run(std::exchange(lane.running.job, {}), [this, &lane](const std::function<void()> &deliver) {
            if (std::exchange(lane.running, {}).owner)
                deliver();
            startNext();
        });
    }
}

} // namespace pixkiln
