#pragma once

#include "core/request/deviceinfo.h"
#include "core/request/request.h"

#include <chrono>
#include <stop_token>

namespace pixkiln {

struct RendererOptions {
    QString device; ///< An index or part of a name; empty for the best one.
    /// How long the worker may go without progress.
    std::chrono::milliseconds timeLimit = std::chrono::seconds(30);
    /// Run the worker at low priority, so that it leaves the processor to previews.
    bool background = false;
    /// A wrapper program and its arguments, such as Oclgrind, through which the worker is started.
    QStringList launcher;
    /// Test each device the first time that it is used with its driver's version; see render/selftest.h.
    bool selfTest = true;
};

/// Renders recipes in its own worker process, which it starts on demand and restarts after a crash. Calls block, so the
/// editor makes them off the UI thread. Any thread may call it, but only one at a time.
class Renderer
{
public:
    /// Receives the fraction done, on the calling thread.
    using Progress = std::function<void(double)>;

    explicit Renderer(RendererOptions options = {});
    ~Renderer();
    Q_DISABLE_COPY_MOVE(Renderer)

    /// Starts the worker without waiting for it, so that the device opens while the caller decodes a file.
    void warmUp();
    /// Starts the worker that `expected` needs, and gets memory for its result, so that both are ready when a request
    /// like it comes. Of its source, only the size counts.
    void prepareFor(const RenderRequest &expected);

    /// Every OpenCL device, rejected ones included.
    Result<QList<DeviceInfo>> devices();
    /// Runs the self-test on every usable device that has not had it, or with `again` on all, and returns devices().
    Result<QList<DeviceInfo>> testDevices(bool again, const std::stop_token &stop = {});
    /// The device that renders. The first call for a new device waits for its self-test.
    Result<DeviceInfo> device(const std::stop_token &stop = {});
    /// Takes effect at the next call.
    void setDevice(const QString &choice);

    /// If a step crashes, hangs or does not compile, the error blames it, and the next call works. A stop request ends
    /// the call within a second, with Kind::Canceled.
    Result<Rendering> render(const RenderRequest &request, const std::stop_token &stop = {},
                             const Progress &progress = {});

    /// Measures how fast the device copies a large buffer, in bytes read and written each second.
    Result<double> copyRate();

    /// 0 while there is no worker.
    qint64 workerProcessId() const;

private:
    class Private;
    std::unique_ptr<Private> m_private;
};

} // namespace pixkiln
