#pragma once

#include "render/session.h"

#include <atomic>

namespace pixkiln {

/// Keeps a worker alive for one kind of code: starts it, steers it around a driver that crashes on loading, and finds
/// the step to blame when it dies.
class Supervisor
{
public:
    /// `options` must outlive it.
    Supervisor(const RendererOptions &options, Trust trust) : m_options(options), m_trust(trust) {}

    /// A worker is running, though perhaps not ready yet.
    Result<> start();
    void stop();
    /// A worker that has listed its devices.
    Result<Session *> ready(const std::stop_token &stop = {});

    /// The worker's devices, and one for each driver that was left out.
    Result<QList<DeviceInfo>> devices();
    /// `request` is complete, and its region lies within the result.
    Result<Rendering> render(const RenderRequest &request, const std::stop_token &stop,
                             const Renderer::Progress &progress);

    /// 0 while there is no worker. Any thread may ask.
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

/// Whether the worker or its driver broke, rather than refused.
bool isFault(const Result<Rendering> &result);

} // namespace pixkiln
