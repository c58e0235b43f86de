#pragma once

#include "plan/codegen.h"
#include "worker/execution.h"

#include <deque>
#include <thread>

namespace pixkiln {

/// Plans jobs, gets their programs built, and runs them on one device.
class Engine
{
public:
    explicit Engine(std::unique_ptr<Device> device);

    /// The pixels go to the job's target; the rest of the Rendering is returned.
    Result<Rendering> render(const protocol::Job &job, const Report &report);
    Result<double> copyRate() { return m_device->copyRate(); }
    /// Builds, on another thread, the programs that the edit of `job` is likely to need next.
    void prepareAfter(const protocol::Job &job);
    void forget(const SharedMemory &memory) { m_cache.removeMemory(memory.id()); }

    /// See protocol::Job::frame. If the import fails, jobs go to their targets on the host.
    void importFrame(qint64 key, Handle memory, qint64 bytes);
    bool hasFrame(qint64 key) const { return m_frames.contains(key); }
    void forgetFrame(qint64 key) { m_frames.remove(key); }

private:
    /// A plan with the programs of its stages.
    struct Route {
        Plan plan;
        std::vector<Program> programs;
    };

    Result<Route> route(const protocol::Job &job, bool fuse, bool keepNeutral = false) const;
    int unbuiltCount(const Route &route);
    Result<Route> chooseRoute(const protocol::Job &job);
    /// The same job without the optional steps that `route` would wait for, if that needs no compiling. Their programs
    /// are then built in the background.
    std::optional<protocol::Job> withoutUnbuiltSteps(const protocol::Job &job, const Route &route);
    Result<std::vector<KernelPtr>> kernelsFor(const Route &route, const protocol::Job &job, const Report &report,
                                              Timings &timings);
    Result<Rendering> executeWithinMemory(const Plan &plan, const std::vector<KernelPtr> &kernels, protocol::Job job,
                                          const Report &report);
    /// Replaces what is waiting to be built in the background.
    void buildNext(std::deque<Program> programs);
    void buildInBackground(const std::stop_token &stop);

    std::unique_ptr<Device> m_device;
    ResultCache m_cache;
    QHash<qint64, BufferPtr> m_frames;
    QString m_preparedFor;
    QSet<QString> m_asWritten; ///< See PlanOptions.
    qint64 m_passesRun = 0;
    qint64 m_passesFound = 0;

    std::mutex m_mutex;
    std::condition_variable_any m_wanted;
    std::deque<Program> m_toBuild;
    std::jthread m_builder;
};

} // namespace pixkiln
