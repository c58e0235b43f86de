#pragma once

#include "render/session.h"

#include <atomic>

namespace pixkiln {

/// Keeps a worker running for one Trust level. It starts the worker, excludes drivers that crash while loading, and
/// finds the step to blame when the worker dies.
class Supervisor
{
public:
    /// `options` must outlive the supervisor.
    Supervisor(const RendererOptions &options, Trust trust) : m_options(options), m_trust(trust) {}

    /// Starts a worker if none is running, without waiting until it is ready.
    Result<> start();
    void stop();
    /// Starts a worker if necessary, and waits until it has listed its devices.
    Result<Session *> ready(const std::stop_token &stop = {});

    /// The worker's devices, plus a rejected entry for each driver that was excluded.
    Result<QList<DeviceInfo>> devices();
    /// `request` must be complete, and its region must lie within the result.
    Result<Rendering> render(const RenderRequest &request, const std::stop_token &stop,
                             const Renderer::Progress &progress);

    /// 0 while there is no worker. Thread-safe.
    qint64 processId() const { return m_processId; }

private:
    void leaveOutCrashingDrivers(const std::stop_token &stop);
    Result<Rendering> attempt(const protocol::Job &job, const std::stop_token &stop,
                              const Renderer::Progress &progress);
    StepId suspect() const;

    const RendererOptions &m_options;
    Trust m_trust;
    std::optional<WorkerHome> m_home;
    std::unique_ptr<Session> m_session;
    std::atomic<qint64> m_processId = 0;
    QList<DeviceInfo> m_leftOut;
};

/// Whether the worker or its driver crashed, hung or failed, as opposed to rejecting the request.
bool isFault(const Result<Rendering> &result);

} // namespace pixkiln
