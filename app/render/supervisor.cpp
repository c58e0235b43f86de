#include "render/supervisor.h"

#include "core/base/text.h"
#include "core/recipe/steptree.h"

namespace pixkiln {

bool isFault(const Result<Rendering> &result)
{
    const Error::Kind kind = result ? Error::Kind::Invalid : result.error().kind;
    return kind == Error::Kind::Crashed || kind == Error::Kind::TimedOut || kind == Error::Kind::Device;
}

Result<> Supervisor::start()
{
    if (m_session && !m_session->isOver())
        return {};
    if (!m_home)
        m_home.emplace(m_trust);
    PK_TRY(started, Session::start(m_options, *m_home));
    m_session = std::move(started);
    m_processId = m_session->processId();
    return {};
}

void Supervisor::stop()
{
    m_session.reset();
    m_processId = 0;
}

// The ICD loader opens all drivers together, so try each driver in a separate worker to find the ones that crash.
void Supervisor::leaveOutCrashingDrivers(const std::stop_token &stop)
{
    QStringList good;
    m_leftOut.clear();
    for (const QString &driver : WorkerHome::installedDrivers()) {
        WorkerHome alone(m_trust);
        alone.useDrivers({driver});
        const Result<> greeted =
            Session::start(m_options, alone).and_then([&](const auto &session) { return session->greet(stop); });
        const QString name = QFileInfo(driver).fileName();
        if (greeted || stop.stop_requested())
            good << driver;
        else
            m_leftOut << DeviceInfo{.name = name, .platform = name, .rejection = greeted.error().message};
    }
    if (!m_leftOut.isEmpty())
        m_home->useDrivers(good);
}

Result<Session *> Supervisor::ready(const std::stop_token &stop)
{
    const auto greet = [&] { return start().and_then([&] { return m_session->greet(stop); }); };
    Result<> greeted = greet();
    // Retry once with the same drivers, since the crash may have been a fluke or caused by a damaged driver cache.
    if (!greeted && greeted.error().kind == Error::Kind::NoDevice) {
        const bool doubtsCache = m_session->diedByItself();
        if (doubtsCache)
            m_home->startDriverCacheTrial();
        greeted = greet();
        if (doubtsCache && (greeted || greeted.error().kind == Error::Kind::NoDevice))
            m_home->endDriverCacheTrial(greeted.has_value());
    }
    if (!greeted && greeted.error().kind == Error::Kind::NoDevice) {
        leaveOutCrashingDrivers(stop);
        greeted = greet();
    }
    m_processId = m_session ? m_session->processId() : 0;
    PK_CHECK(greeted);
    if (const Result<DeviceInfo> &device = m_session->device(); !device && device.error().kind == Error::Kind::NoDevice)
        m_session->explainMissingDevice(m_leftOut);
    return m_session.get();
}

Result<QList<DeviceInfo>> Supervisor::devices()
{
    PK_TRY(session, ready());
    QList<DeviceInfo> all = session->devices() + m_leftOut;
    for (int index = 0; index < all.size(); ++index)
        all[index].index = index;
    return all;
}

Result<Rendering> Supervisor::attempt(const protocol::Job &job, const std::stop_token &stop,
                                      const Renderer::Progress &progress)
{
    PK_TRY(session, ready(stop));
    Result<Rendering> rendering = session->render(job, stop, progress);
    m_processId = session->processId();
    return rendering;
}

StepId Supervisor::suspect() const
{
    const QList<StepId> &steps = m_session->suspects();
    return !steps.isEmpty() && steps.count(steps.first()) == steps.size() ? steps.first() : StepId();
}

// A worker may die for reasons other than the job, and in a fused run it is unclear which step killed it. So the job is
// retried step by step: either it works, or the step to blame is known.
Result<Rendering> Supervisor::render(const RenderRequest &request, const std::stop_token &stop,
                                     const Renderer::Progress &progress)
{
    Result<Rendering> rendering = attempt({request}, stop, progress);
    // If the worker was killed while idle, the job is not at fault, so this does not count as an attempt.
    if (!rendering && rendering.error().kind == Error::Kind::Crashed && !m_session->tookJob()
        && !m_session->diedByItself())
        rendering = attempt({request}, stop, progress);
    if (isFault(rendering) && !(rendering.error().kind == Error::Kind::TimedOut && suspect())) {
        const bool doubtsCache = m_session->diedByItself();
        if (doubtsCache)
            m_home->startDriverCacheTrial();
        rendering = attempt({.request = request, .stepByStep = true}, stop, progress);
        if (doubtsCache && (rendering || isFault(rendering)))
            m_home->endDriverCacheTrial(rendering.has_value());
    }
    if (isFault(rendering) && !rendering.error().step && suspect())
        return fail(blame(rendering.error(), *findStep(request.recipe, suspect())));
    return rendering;
}

} // namespace pixkiln
