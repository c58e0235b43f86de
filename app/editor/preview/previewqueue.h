#pragma once

#include "color/displaytransform.h"
#include "editor/preview/frame.h"
#include "render/renderer.h"

#include <QTimer>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace pixkiln {

struct PreviewJob {
    PreviewSlot slot = PreviewSlot::After;
    quint64 ticket = 0;
    RenderRequest request;
    qint64 submittedNs = 0;
    bool keepsValues = false; ///< Fill in Frame::values even if the display's color space differs.
    Screen screen;
};

/// The thread that feeds one Renderer, and its scheduling rules. Create and use it on the UI thread.
///
/// Urgent slots take turns, in the order in which they began to wait. The other slots start only after a short idle
/// time, so that they do not run between the frames of a drag.
class PreviewQueue
{
public:
    /// Both are called on the queue's thread. A canceled job has no answer.
    struct Listener {
        std::function<void(PreviewJob, Result<Frame>)> answered;
        std::function<void(QList<DeviceInfo>, Result<DeviceInfo>)> deviceOpened;
    };

    PreviewQueue(RendererOptions options, Listener listener);
    ~PreviewQueue();
    Q_DISABLE_COPY_MOVE(PreviewQueue)

    /// Replaces the job that is waiting in the same slot, if any.
    void submit(PreviewJob job);
    void withdraw(PreviewSlot slot);
    /// The fraction done of the urgent job that is running; 0 if there is none.
    double progress();
    /// Ends the running job at once. It runs again unless it has been superseded.
    void interrupt();
    void setDevice(const QString &choice);
    void setDisplayProfile(const DisplayProfile &profile);

private:
    using Clock = std::chrono::steady_clock;

    struct Running {
        PreviewJob job;
        Clock::time_point start;
        double done = 0;
        bool superseded = false;
        std::stop_source stop;
    };

    void run();
    std::optional<PreviewJob> takeJob();
    const DisplayTransform &displayFor(const ColorSpace &space, const DisplayProfile &profile);
    Result<Frame> render(const PreviewJob &job, const std::stop_token &stop, const DisplayProfile &displayProfile);
    bool shouldCancel() const;
    void watch();

    Listener m_listener;
    QTimer m_watchTimer;

    // Only the queue's thread uses these.
    Renderer m_renderer;
    struct Display {
        ColorSpace space;
        DisplayProfile profile;
        DisplayTransform transform;
    };
    QList<Display> m_displays;

    std::mutex m_mutex; ///< Guards all members below.
    std::condition_variable m_wake;
    QList<PreviewJob> m_waiting;
    std::optional<Running> m_running;
    std::optional<QString> m_newDevice;
    DisplayProfile m_displayProfile;
    Clock::time_point m_lastUrgent;
    int m_cancelsInARow = 0;
    std::stop_source m_quit;

    std::thread m_thread;
};

} // namespace pixkiln
