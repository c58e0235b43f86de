#include "render/supervisor.h"

#include "core/base/text.h"
#include "core/recipe/steptree.h"
#include "render/selftest.h"

namespace pixkiln {

bool isFault(const Result<Rendering> &result)
{
    const Error::Kind kind = result ? Error::Kind::Invalid : result.error().kind;
    return kind == Error::Kind::Crashed || kind == Error::Kind::TimedOut || kind == Error::Kind::Device;
}

protocol::Setup Supervisor::setup() const
{
    QList<InstalledDriver> drivers = installedDrivers();
    drivers.removeIf([&](const InstalledDriver &driver) {
        return std::ranges::count(m_leftOut, driver.name, &DeviceInfo::name) > 0;
    });
    return {.device = m_options.device,
            .drivers = drivers,
            .selfTests = m_options.selfTest ? m_selfTests.all() : m_assumed,
            .compilerCrashes = m_compilerCrashes};
}

Result<> Supervisor::start()
{
    if (m_session && !m_session->isOver())
        return {};
    if (!m_home)
        m_home.emplace(m_trust);
    PK_TRY(started, Session::start(m_options, *m_home, setup()));
    m_session = std::move(started);
    m_processId = m_session->processId();
    return {};
}

void Supervisor::reserve(QSize size, Depth depth)
{
    if (start())
        std::ignore = m_session->target(size, depth);
}

void Supervisor::stop()
{
    m_session.reset();
    m_processId = 0;
}

// The ICD loader opens all drivers together, so try each driver in a separate worker to find the ones that crash.
void Supervisor::leaveOutCrashingDrivers(const std::stop_token &stop)
{
    m_leftOut.clear();
    for (const InstalledDriver &driver : installedDrivers()) {
        const Result<> greeted =
            Session::start(m_options, *m_home, {.drivers = {driver}}).and_then([&](const auto &session) {
                return session->greet(stop);
            });
        if (!greeted && !stop.stop_requested())
            m_leftOut << DeviceInfo{.name = driver.name, .platform = driver.name, .rejection = greeted.error().message};
    }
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

Result<> Supervisor::test(const DeviceInfo &device, const std::stop_token &stop)
{
    this->stop();
    RendererOptions options = m_options;
    options.device = QString::number(device.index), options.selfTest = false;
    Supervisor trial(options, m_selfTests, Trust::BuiltIn);
    trial.m_leftOut = m_leftOut;
    const auto render = [&](const RenderRequest &request, const SelfTestResult &assumed) -> Result<Result<Rendering>> {
        if (trial.m_assumed.value(device.identity()).avoided != assumed.avoided)
            trial.stop();
        trial.m_assumed = {{device.identity(), assumed}};
        Result<Rendering> rendering = trial.render(request, stop, {});
        const Error::Kind kind = rendering ? Error::Kind::Invalid : rendering.error().kind;
        const bool wasKilled = kind == Error::Kind::Crashed && !trial.m_session->diedByItself();
        if (wasKilled || kind == Error::Kind::Canceled || kind == Error::Kind::Limit || kind == Error::Kind::TimedOut
            || kind == Error::Kind::NoDevice || kind == Error::Kind::File)
            return fail(rendering.error());
        return Result<Result<Rendering>>(tl::in_place, std::move(rendering));
    };
    PK_TRY(made, m_selfTests.testOnce(
                     device, [&] { return runSelfTest(device, render); }, stop));
    if (made && !made->rejection.isEmpty())
        m_notices << Text::tr("%1 is not used, since %2").arg(device.name, made->rejection);
    return {};
}

Result<Session *> Supervisor::readyAndTested(const std::stop_token &stop)
{
    // A device that fails is rejected by the next worker, which opens the next best.
    for (;;) {
        PK_TRY(session, ready(stop));
        if (!m_options.selfTest || !session->device() || session->device()->selfTest)
            return session;
        PK_CHECK(test(DeviceInfo(*session->device()), stop));
    }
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
    // A crash of the compiler is no fault of the job's. Each one makes the next worker try a plainer form of that
    // program, until it runs out of forms and reports a compile error.
    constexpr int mostCrashes = 32;
    for (int crashes = 0;; ++crashes) {
        PK_TRY(session, readyAndTested(stop));
        m_notices << session->takeNotices();
        Result<Rendering> rendering = session->render(job, stop, progress);
        m_processId = session->processId();
        if (rendering)
            rendering->notices = std::exchange(m_notices, {});
        const QStringList programs = session->programsInCrash();
        if (programs.isEmpty() || crashes == mostCrashes)
            return rendering;
        for (const QString &program : programs)
            ++m_compilerCrashes[program];
    }
}

StepId Supervisor::suspect() const
{
    const QList<StepId> steps = m_session ? m_session->suspects() : QList<StepId>();
    return !steps.isEmpty() && steps.count(steps.first()) == steps.size() ? steps.first() : StepId();
}

// A worker may die for reasons other than the job, and in a fused run it is unclear which step killed it. So the job is
// retried step by step: either it works, or the step to blame is known.
Result<Rendering> Supervisor::render(const RenderRequest &request, const std::stop_token &stop,
                                     const Renderer::Progress &progress)
{
    Result<Rendering> rendering = attempt({request}, stop, progress);
    // Without a session, it was the self-test that could not finish.
    if (!m_session)
        return rendering;
    // If the worker was killed while idle, the job is not at fault, so this does not count as an attempt.
    if (!rendering && rendering.error().kind == Error::Kind::Crashed && !m_session->tookJob()
        && !m_session->diedByItself())
        rendering = attempt({request}, stop, progress);
    if (m_session && isFault(rendering) && !(rendering.error().kind == Error::Kind::TimedOut && suspect())) {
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
