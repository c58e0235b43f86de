#include "editor/preview/profiler.h"

#include "editor/preview/previewer.h"

namespace pixkiln {

Profiler::Profiler(Previewer *previewer, QObject *parent) : QObject(parent), m_previewer(previewer)
{
    connect(previewer, &Previewer::timed, this, &Profiler::noteFrame);
    connect(previewer, &Previewer::devicesChanged, this, [this] {
        m_measuring.cancel();
        m_frame = m_earlier = {};
        m_frameTimes.clear();
        m_use = {};
        m_copyRate = 0;
        Q_EMIT changed();
    });
}

void Profiler::noteFrame(const Timings &timings, double frameMs)
{
    m_earlier += std::exchange(m_frame, timings);
    m_earlier.removeIf([&](const Timing &old) {
        const bool lasts = old.category == Timing::Category::Compile || old.category == Timing::Category::Upload;
        return !lasts || std::ranges::count(timings, old.category, &Timing::category) > 0;
    });
    m_frameTimes.append(frameMs);
    if (m_frameTimes.size() > keptFrames)
        m_frameTimes.removeFirst();
    if (const Frame &latest = m_previewer->frame(PreviewSlot::After); !latest.isNull()) {
        m_use = latest.rendering.use;
        m_recipe = latest.request.recipe;
    }
    Q_EMIT changed();
}

void Profiler::measureCopyRate()
{
    const std::optional<DeviceInfo> &device = m_previewer->device();
    if (m_copyRate > 0 || m_measuring.isBusy() || !device)
        return;
    m_measuring.run(
        [choice = QString::number(device->index)](auto &) { return Renderer({.device = choice}).copyRate(); },
        [this](const Result<double> &rate) {
            m_copyRate = rate.value_or(0);
            if (rate)
                Q_EMIT changed();
        });
}

void Profiler::race(const RenderRequest &request)
{
    constexpr int rounds = 5;
    m_race.cancel();
    m_race.run([request](const std::stop_token &stop) { return raceDevices({}, request, rounds, stop); },
               [this](const Result<QList<RaceEntry>> &entries) {
                   Q_EMIT entries ? raced(*entries) : raceFailed(entries.error());
               });
}

} // namespace pixkiln
