#pragma once

#include "editor/preview/frame.h"
#include "editor/preview/histogram.h"
#include "editor/preview/kerneloutput.h"
#include "render/renderer.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace pixkiln {

class Document;
class PreviewQueue;
struct PreviewJob;

/// Renders what the canvas shows, on its own thread, so that no call here waits for the worker.
///
/// A preview in flight finishes and is shown, and only the newest waiting request of each slot is kept. While a new
/// step compiles, frames come without it. Stale work that takes too long is canceled. If an error blames a step, the
/// step is marked as failed in the Document, which then skips it.
class Previewer : public QObject
{
    Q_OBJECT

public:
    /// Starts the worker at once. `document` must outlive the previewer.
    explicit Previewer(Document *document, RendererOptions options = {}, QObject *parent = nullptr);
    ~Previewer() override;

    /// Every OpenCL device, rejected ones included. Empty until the first devicesChanged().
    const QList<DeviceInfo> &devices() const { return m_devices; }
    /// The device that renders, if one is open.
    const std::optional<DeviceInfo> &device() const { return m_device; }
    /// Switches to the device with this index or partial name, or to the best device if `choice` is empty, and renders
    /// again.
    void setDevice(const QString &choice);
    /// The ICC profile of the screen; empty for sRGB.
    void setDisplayProfile(const DisplayProfile &profile);
    const DisplayProfile &displayProfile() const { return m_displayProfile; }
    /// Whether the frames on screen need Frame::values. That costs a second render if the display's color space is not
    /// the picture's.
    void setKeepsValues(bool keeps);
    void setScreen(const Screen &screen);
    /// A sentence on the way that the last frame took to the screen.
    QString frameRoute() const;

    /// Why nothing can be rendered, if no step is to blame. Kind::NoDevice is an example.
    const std::optional<Error> &error() const { return m_error; }
    /// Whether the canvas has painted the document's latest recipe, in every pane and at the present zoom.
    bool isUpToDate() const { return m_upToDate; }

    /// The fraction done of the frame that is being rendered; 0 while kernels compile.
    double progress() const;
    /// Abandons the frame being rendered, and marks the step that is most likely the slow one as failed.
    void stopSlowStep();
    const KernelOutput &output() const { return m_output; }

    /// The histogram of the whole result, whatever part of it is on screen.
    const Histogram &histogram() const { return m_histogram; }
    /// The histogram of the current step's input. It is maintained only for steps with a curve.
    const Histogram &inputHistogram() const { return m_inputHistogram; }

    // The functions below are for the canvas.

    /// Asks for a frame, unless the slot's latest request was the same.
    void request(PreviewSlot slot, RenderRequest request);
    /// Forgets a slot's frame and its request.
    void drop(PreviewSlot slot);
    /// The slot's newest frame; null if there is none.
    const Frame &frame(PreviewSlot slot) const { return m_slots[size_t(slot)].frame; }
    /// Whether the slot's latest request has been answered, with a frame or with an error.
    bool isAnswered(PreviewSlot slot) const;
    /// Why the slot's last answer was not a frame; empty if it was.
    const QString &failure(PreviewSlot slot) const { return m_slots[size_t(slot)].failure; }
    /// Tells the previewer that the newest frames have been painted.
    void notePainted();

Q_SIGNALS:
    /// devices() or device() changed.
    void devicesChanged();
    /// error() changed. Errors that blame a step come through Document::stepFailed() instead.
    void errorChanged();
    /// The timings of a frame of the result, and the milliseconds from its request to its arrival. Cached passes have
    /// no entry.
    void timed(const pixkiln::Timings &timings, double frameMs);
    void outputChanged();
    void histogramChanged();
    void inputHistogramChanged();
    /// isUpToDate() became true: the latest recipe is painted.
    void upToDate();
    void frameArrived(pixkiln::PreviewSlot slot);

private:
    struct SlotState {
        std::optional<RenderRequest> wanted;
        Frame frame;
        QString failure;
        quint64 ticket = 0;   ///< The sequence number of `wanted`.
        quint64 answered = 0; ///< The newest ticket that has a frame or an error.
        quint64 oldest = 0;   ///< Answers to earlier tickets are discarded.
    };

    void submit(PreviewSlot slot);
    QList<StepId> optionalStepsOf(const RenderRequest &request) const;
    void renderAllAgain();
    void receive(const PreviewJob &job, Result<Frame> frame);
    void receiveError(const PreviewJob &job, const Error &error);
    void receiveDevices(const QList<DeviceInfo> &devices, const Result<DeviceInfo> &device);
    void setError(std::optional<Error> error);
    void countColors();
    void requestStepInput();
    void reportTimings();

    Document *m_document;
    std::array<SlotState, previewSlotCount> m_slots;
    quint64 m_tickets = 0;
    QList<DeviceInfo> m_devices;
    std::optional<DeviceInfo> m_device;
    std::optional<Error> m_error;
    DisplayProfile m_displayProfile;
    Screen m_screen;
    bool m_keepsValues = false;
    bool m_upToDate = false;
    QElapsedTimer m_compiling; ///< Valid while frames come without a step that is still compiling.
    KernelOutput m_output;

    QTimer m_reportTimer;
    QList<std::pair<Timings, double>> m_unreported;
    QTimer m_histogramTimer;
    Frame m_uncounted;
    Histogram m_histogram;
    Histogram m_inputHistogram;

    std::unique_ptr<PreviewQueue> m_queue;
};

} // namespace pixkiln
