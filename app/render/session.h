#pragma once

#include "platform/process.h"
#include "protocol/messages.h"
#include "render/renderer.h"
#include "render/workerhome.h"

namespace pixkiln {

/// The connection to one worker process, for that process's lifetime. If isOver() is true after an error, start a new
/// Session.
class Session
{
public:
    /// Fills in the cache folder of `setup`.
    static Result<std::unique_ptr<Session>> start(const RendererOptions &options, const WorkerHome &home,
                                                  protocol::Setup setup);
    Session(std::unique_ptr<ChildProcess> process, std::chrono::milliseconds timeLimit);

    /// Waits for the worker's list of devices, unless it has already arrived.
    Result<> greet(const std::stop_token &stop);
    const QList<DeviceInfo> &devices() const { return m_devices; }
    const Result<DeviceInfo> &device() const { return m_device; }
    /// What the user should be told about the opening of the device.
    QStringList takeNotices() { return std::exchange(m_notices, {}); }

    /// If there is no device, adds the drivers in `leftOut` to the error's explanation.
    void explainMissingDevice(const QList<DeviceInfo> &leftOut);

    Result<double> copyRate();
    /// Memory for a result. Once nobody holds it, a later result may get it again.
    Result<Image> target(QSize size, Depth depth);
    /// Allocates the job's target, and runs the job.
    Result<Rendering> render(protocol::Job job, const std::stop_token &stop, const Renderer::Progress &progress);

    bool isOver() const { return m_process->id() == 0; }
    bool diedByItself() const { return m_process->diedByItself(); }
    /// Whether the worker has sent any message since it was given the latest job.
    bool tookJob() const { return m_tookJob; }
    qint64 processId() const { return m_process->id(); }
    /// The steps that the worker last reported as running.
    const QList<StepId> &suspects() const { return m_suspects; }
    /// If the worker crashed, the programs that it was compiling at the time.
    QStringList programsInCrash() const { return isOver() && diedByItself() ? m_compiling : QStringList(); }

private:
    Result<> send(const Packet &message);
    Result<> sendNeeds(const protocol::Job &job);
    /// Memory on the GPU for the request's result, which the worker has been told of.
    Result<std::shared_ptr<GpuMemory>> sendFrame(const RenderRequest &request);
    Result<> sendMemory(const Image &image, SharedMemory::Access access);
    /// Waits for the next message. Ends the worker if it dies, exceeds the time limit, or ignores a cancel.
    Result<QJsonObject> await(const std::stop_token &stop);
    /// Waits for the "done" message that ends a request.
    Result<QJsonObject> awaitDone(const Recipe &recipe, const std::stop_token &stop,
                                  const Renderer::Progress &progress);
    /// If `message` is about the compiler, takes note of it and returns true.
    bool noteCompiler(const QJsonObject &message);
    Error crashed();
    void keepOutput();

    std::unique_ptr<ChildProcess> m_process;
    std::chrono::milliseconds m_timeLimit;
    bool m_greeted = false;
    bool m_tookJob = false;
    QList<DeviceInfo> m_devices;
    Result<DeviceInfo> m_device;
    QStringList m_notices;
    QStringList m_compiling;

    QHash<qint64, std::weak_ptr<SharedMemory>> m_memories;
    QHash<QString, std::weak_ptr<const Filter>> m_plugins;
    /// Result buffers, least recently used first. The worker keeps write access to them, so they are never given to
    /// another worker.
    std::vector<std::shared_ptr<SharedMemory>> m_targets;
    std::vector<std::shared_ptr<GpuMemory>> m_frames;
    bool m_canShare = true; ///< Until it has failed once.
    QByteArray m_printed;
    QList<StepId> m_suspects;
    std::optional<std::chrono::steady_clock::time_point> m_canceledAt;
};

} // namespace pixkiln
