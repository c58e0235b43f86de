#include "editor/preview/previewqueue.h"

#include "core/recipe/steptree.h"

namespace pixkiln {

using namespace std::chrono_literals;

namespace {

constexpr auto lull = 120ms;
/// How long stale work may keep running. The time doubles with each consecutive cancel, so that even a slow drag shows
/// frames.
constexpr auto basePatience = 250ms;

/// Whether `next` has a different source picture than `running`, or no longer uses one of its filters.
bool abandons(const RenderRequest &next, const RenderRequest &running)
{
    if (next.source.id() != running.source.id())
        return true;
    return std::ranges::any_of(enabledSteps(running.recipe), [&](const Step *old) {
        return !old->isGroup() && std::ranges::none_of(enabledSteps(next.recipe), [&](const Step *step) {
            return next.filters.value(step->filter) == running.filters.value(old->filter);
        });
    });
}

} // namespace

PreviewQueue::PreviewQueue(RendererOptions options, Listener listener)
    : m_listener(std::move(listener)), m_renderer(options), m_newDevice(std::move(options.device))
{
    m_watchTimer.setInterval(100ms);
    m_watchTimer.callOnTimeout([this] { watch(); });
    m_thread = std::thread([this] { run(); });
}

PreviewQueue::~PreviewQueue()
{
    {
        const std::lock_guard lock(m_mutex);
        m_quit.request_stop();
        if (m_running)
            m_running->stop.request_stop();
    }
    m_wake.notify_one();
    m_thread.join();
}

void PreviewQueue::submit(PreviewJob job)
{
    {
        const std::lock_guard lock(m_mutex);
        if (isUrgent(job.slot))
            m_lastUrgent = Clock::now();
        if (m_running && m_running->job.slot == job.slot)
            m_running->superseded = true;
        const auto waiting = std::ranges::find(m_waiting, job.slot, &PreviewJob::slot);
        if (waiting != m_waiting.end())
            *waiting = std::move(job);
        else
            m_waiting.append(std::move(job));
    }
    m_wake.notify_one();
    if (!m_watchTimer.isActive())
        m_watchTimer.start();
}

void PreviewQueue::withdraw(PreviewSlot slot)
{
    const std::lock_guard lock(m_mutex);
    m_waiting.removeIf([&](const PreviewJob &job) { return job.slot == slot; });
    if (m_running && m_running->job.slot == slot)
        m_running->superseded = true;
}

double PreviewQueue::progress()
{
    const std::lock_guard lock(m_mutex);
    return m_running && isUrgent(m_running->job.slot) ? m_running->done : 0;
}

void PreviewQueue::interrupt()
{
    const std::lock_guard lock(m_mutex);
    if (m_running)
        m_running->stop.request_stop();
}

void PreviewQueue::setDevice(const QString &choice)
{
    {
        const std::lock_guard lock(m_mutex);
        m_newDevice = choice;
        if (m_running)
            m_running->stop.request_stop();
    }
    m_wake.notify_one();
}

void PreviewQueue::setDisplayProfile(const DisplayProfile &profile)
{
    const std::lock_guard lock(m_mutex);
    m_displayProfile = profile;
}

void PreviewQueue::run()
{
    std::unique_lock lock(m_mutex);
    while (!m_quit.stop_requested()) {
        if (const std::optional<QString> choice = std::exchange(m_newDevice, std::nullopt)) {
            lock.unlock();
            m_renderer.setDevice(*choice);
            // The device comes first, since its self-test may change the list.
            const Result<DeviceInfo> device = m_renderer.device(m_quit.get_token());
            if (m_quit.stop_requested())
                return;
            m_listener.deviceOpened(m_renderer.devices().value_or(QList<DeviceInfo>()), device);
            lock.lock();
            continue;
        }

        std::optional<PreviewJob> job = takeJob();
        if (!job) {
            if (m_waiting.isEmpty())
                m_wake.wait(lock);
            else
                m_wake.wait_until(lock, m_lastUrgent + lull);
            continue;
        }

        Running &running = m_running.emplace(Running{.job = *job, .start = Clock::now()});
        const std::stop_token stop = running.stop.get_token();
        const DisplayProfile profile = m_displayProfile;
        lock.unlock();
        Result<Frame> frame = render(*job, stop, profile);
        const bool canceled = !frame && frame.error().kind == Error::Kind::Canceled && stop.stop_requested();
        if (!canceled)
            m_listener.answered(*job, std::move(frame));
        lock.lock();

        if (isUrgent(job->slot))
            m_lastUrgent = Clock::now();
        m_cancelsInARow = canceled ? m_cancelsInARow + 1 : 0;
        if (canceled && !running.superseded)
            m_waiting.append(std::move(*job));
        m_running.reset();
    }
}

std::optional<PreviewJob> PreviewQueue::takeJob()
{
    // The histogram must update during a drag, when there is no idle time.
    const auto startsAtOnce = [](PreviewSlot slot) { return isUrgent(slot) || slot == PreviewSlot::Histogram; };
    auto next = std::ranges::find_if(m_waiting, startsAtOnce, &PreviewJob::slot);
    if (next == m_waiting.end() && Clock::now() >= m_lastUrgent + lull)
        next = m_waiting.begin();
    if (next == m_waiting.end())
        return std::nullopt;
    return m_waiting.takeAt(next - m_waiting.begin());
}

const DisplayTransform &PreviewQueue::displayFor(const ColorSpace &space, const DisplayProfile &profile)
{
    const auto known = std::ranges::find_if(
        m_displays, [&](const Display &display) { return display.space == space && display.profile == profile; });
    if (known != m_displays.end())
        return known->transform;
    // Keep one earlier transform too, for a pinned picture.
    if (m_displays.size() > 1)
        m_displays.removeLast();
    m_displays.prepend({space, profile, DisplayTransform(space, profile)});
    return m_displays.first().transform;
}

Result<Frame> PreviewQueue::render(const PreviewJob &job, const std::stop_token &stop,
                                   const DisplayProfile &displayProfile)
{
    const DisplayTransform &display = displayFor(job.request.source.colorSpace(), displayProfile);
    const bool converts = isPainted(job.slot) && !display.isIdentity();
    RenderRequest request = job.request;
    if (converts) {
        request.space = display.space();
        request.displayTable = display.table();
    }
    const bool isForOpenGl = job.screen.isOpenGl && isPainted(job.slot) && !job.keepsValues;
    if (isForOpenGl && (converts || request.source.depth() != Depth::Bits8))
        request.depth = Depth::Bits16;
    if (isForOpenGl && isUrgent(job.slot))
        request.screenGpu = job.screen.gpu;
    PK_TRY(rendering, m_renderer.render(request, stop, [this](double done) {
        const std::lock_guard lock(m_mutex);
        if (m_running)
            m_running->done = done;
    }));
    Image values = converts || request.depth != job.request.depth ? Image() : rendering.image;
    if (converts && job.keepsValues) {
        PK_TRY(own, m_renderer.render(job.request, stop));
        values = own.image;
    }
    return makeFrame(job.request, std::move(rendering), request.depth, std::move(values));
}

bool PreviewQueue::shouldCancel() const
{
    if (!m_running)
        return false;
    const Running &running = *m_running;
    const bool inTheWay = !isUrgent(running.job.slot) && std::ranges::any_of(m_waiting, isUrgent, &PreviewJob::slot);
    const auto patience = basePatience * (1 << std::min(m_cancelsInARow, 6));
    const auto elapsed = Clock::now() - running.start;
    if (!(running.superseded || inTheWay) || elapsed < patience)
        return false;

    if (running.done > 0)
        return elapsed * (1 - running.done) / running.done > patience;

    // No tile is done, so the worker is compiling or stuck. Canceling now may require killing the worker, which would
    // restart a compile that the next job needs too.
    const auto next = std::ranges::find(m_waiting, running.job.slot, &PreviewJob::slot);
    return (next != m_waiting.end() && abandons(next->request, running.job.request)) || elapsed > 20 * patience;
}

void PreviewQueue::watch()
{
    const std::lock_guard lock(m_mutex);
    if (m_running && shouldCancel())
        m_running->stop.request_stop();
    if (!m_running && m_waiting.isEmpty())
        m_watchTimer.stop();
}

} // namespace pixkiln
