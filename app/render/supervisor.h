#pragma once

#include "render/selfteststore.h"
#include "render/session.h"

#include <atomic>

namespace pixkiln {

/// Keeps a worker running for one Trust level. It starts the worker, excludes drivers that crash while loading, has new
/// devices tested, and finds the step to blame when the worker dies.
class Supervisor
{
public:
    /// `options` and `selfTests` must outlive the supervisor.
    Supervisor(const RendererOptions &options, SelfTestStore &selfTests, Trust trust)
        : m_options(options), m_selfTests(selfTests), m_trust(trust)
    {
    }

    /// Starts a worker if none is running, without waiting until it is ready.
    Result<> start();
    void stop();
    /// Like start(), and also gets memory for a result of that size.
    void reserve(QSize size, Depth depth);
    /// Starts a worker if necessary, and waits until it has listed its devices.
    Result<Session *> ready(const std::stop_token &stop = {});
    /// Like ready(), but the worker's device has also passed its self-test.
    Result<Session *> readyAndTested(const std::stop_token &stop = {});
    /// Gives `device` its self-test, unless it has had it. The worker is stopped, so that the next one learns of it.
    Result<> test(const DeviceInfo &device, const std::stop_token &stop);

    /// The worker's devices, plus a rejected entry for each driver that was excluded.
    Result<QList<DeviceInfo>> devices();
    /// `request` must be complete, and its region must lie within the result.
    Result<Rendering> render(const RenderRequest &request, const std::stop_token &stop,
                             const Renderer::Progress &progress);

    /// 0 while there is no worker. Thread-safe.
    qint64 processId() const { return m_processId; }

private:
    protocol::Setup setup() const;
    void leaveOutCrashingDrivers(const std::stop_token &stop);
    Result<Rendering> attempt(const protocol::Job &job, const std::stop_token &stop,
                              const Renderer::Progress &progress);
    StepId suspect() const;

    const RendererOptions &m_options;
    SelfTestStore &m_selfTests;
    SelfTestResults m_assumed; ///< Takes the place of the stored results while a self-test runs.
    Trust m_trust;
    std::optional<WorkerHome> m_home;
    std::unique_ptr<Session> m_session;
    std::atomic<qint64> m_processId = 0;
    QList<DeviceInfo> m_leftOut;
    QMap<QString, int> m_compilerCrashes;
    QStringList m_notices; ///< For the next rendering.
};

/// Whether the worker or its driver crashed, hung or failed, as opposed to rejecting the request.
bool isFault(const Result<Rendering> &result);

} // namespace pixkiln
