#include "editor/preview/previewer.h"

#include "core/recipe/steptree.h"
#include "editor/document/document.h"
#include "editor/preview/previewqueue.h"

namespace pixkiln {

using namespace std::chrono_literals;

Previewer::Previewer(Document *document, RendererOptions options, QObject *parent)
    : QObject(parent), m_document(document)
{
    // Timers fire after pending paints, so the listeners for timings and histograms never delay a frame.
    m_reportTimer.setSingleShot(true);
    m_reportTimer.callOnTimeout(this, &Previewer::reportTimings);
    m_histogramTimer.setSingleShot(true);
    m_histogramTimer.setInterval(40ms);
    m_histogramTimer.callOnTimeout(this, &Previewer::countColors);

    connect(document, &Document::sourceChanged, this, [this] {
        for (int i = 0; i < previewSlotCount; ++i) {
            if (PreviewSlot(i) != PreviewSlot::Pinned && PreviewSlot(i) != PreviewSlot::PinnedOverview)
                drop(PreviewSlot(i));
        }
        m_uncounted = {};
        m_histogramTimer.start();
    });
    connect(document, &Document::renderableChanged, this, [this] {
        m_upToDate = false;
        requestStepInput();
    });
    connect(document, &Document::trialChanged, this, [this] { m_upToDate = false; });
    connect(document, &Document::currentStepChanged, this, &Previewer::requestStepInput);

    PreviewQueue::Listener listener;
    listener.answered = [this](PreviewJob job, Result<Frame> frame) {
        QMetaObject::invokeMethod(
            this, [this, job = std::move(job), frame = std::move(frame)]() mutable { receive(job, std::move(frame)); });
    };
    listener.deviceOpened = [this](QList<DeviceInfo> devices, Result<DeviceInfo> device) {
        QMetaObject::invokeMethod(this, [this, devices = std::move(devices), device = std::move(device)] {
            receiveDevices(devices, device);
        });
    };
    m_queue = std::make_unique<PreviewQueue>(std::move(options), std::move(listener));
    requestStepInput();
}

Previewer::~Previewer() = default;

void Previewer::setDevice(const QString &choice)
{
    m_queue->setDevice(choice);
    renderAllAgain();
}

void Previewer::setDisplayProfile(const DisplayProfile &profile)
{
    if (std::exchange(m_displayProfile, profile) == profile)
        return;
    m_queue->setDisplayProfile(profile);
    renderAllAgain();
}

void Previewer::setKeepsValues(bool keeps)
{
    m_keepsValues = keeps;
    for (int i = 0; keeps && isUrgent(PreviewSlot(i)); ++i) {
        if (frame(PreviewSlot(i)).values.isNull())
            submit(PreviewSlot(i));
    }
}

void Previewer::setScreen(const Screen &screen)
{
    if (std::exchange(m_screen, screen) != screen)
        renderAllAgain();
}

QString Previewer::frameRoute() const
{
    if (frame(PreviewSlot::After).rendering.onGpu)
        return tr("Frames stay on the graphics card, and OpenGL draws them.");
    return m_screen.isOpenGl ? tr("Frames are copied to OpenGL, which draws them.")
                             : tr("Frames are painted by the processor.");
}

double Previewer::progress() const
{
    return m_queue->progress();
}

void Previewer::stopSlowStep()
{
    const Recipe recipe = m_document->renderableRecipe();
    const Recipe &shown = frame(PreviewSlot::After).request.recipe;
    // Rank the suspects: first a step that has changed since the last frame, then a third-party step, then the current
    // step, and finally the last one.
    std::tuple<bool, bool, bool> highest;
    StepId likeliest;
    for (const Step *step : enabledSteps(recipe)) {
        if (step->isGroup())
            continue;
        const Step *before = findStep(shown, step->id);
        const std::tuple rank(!before || *before != *step, !m_document->filterOf(step->id)->builtIn,
                              step->id == m_document->currentStep());
        if (rank >= highest)
            highest = rank, likeliest = step->id;
    }
    m_document->setTrial(std::nullopt);
    m_document->markFailed(recipe, {Error::Kind::Canceled, tr("it was stopped before it had finished"), {}, likeliest});
    m_queue->interrupt();
}

void Previewer::request(PreviewSlot slot, RenderRequest request)
{
    SlotState &state = m_slots[size_t(slot)];
    if (state.wanted && samePixels(*state.wanted, request))
        return;
    request.interactive = true;
    state.wanted = std::move(request);
    submit(slot);
}

void Previewer::drop(PreviewSlot slot)
{
    SlotState &state = m_slots[size_t(slot)];
    if (state.wanted)
        m_queue->withdraw(slot);
    state = {.oldest = m_tickets + 1};
}

bool Previewer::isAnswered(PreviewSlot slot) const
{
    const SlotState &state = m_slots[size_t(slot)];
    return state.answered == state.ticket;
}

void Previewer::notePainted()
{
    if (m_upToDate || m_error || m_document->isLoadingAssets())
        return;
    for (int i = 0; isUrgent(PreviewSlot(i)); ++i) {
        if (!isAnswered(PreviewSlot(i)))
            return;
    }
    m_upToDate = true;
    // Queued, because this is called from within a paint event.
    QMetaObject::invokeMethod(
        this,
        [this] {
            if (m_upToDate)
                Q_EMIT upToDate();
        },
        Qt::QueuedConnection);
}

void Previewer::submit(PreviewSlot slot)
{
    SlotState &state = m_slots[size_t(slot)];
    if (!state.wanted)
        return;
    state.ticket = ++m_tickets;
    if (isUrgent(slot))
        m_upToDate = false;
    RenderRequest request = *state.wanted;
    if (isUrgent(slot) && slot != PreviewSlot::Pinned)
        request.optionalSteps = optionalStepsOf(request);
    m_queue->submit({slot, state.ticket, request, nowNs(), m_keepsValues && isUrgent(slot), m_screen});
}

// A step that is on screen already must not flicker off, so only new ones are optional. A compiler that takes very long
// may hang, and only a job that waits for it has a time limit.
QList<StepId> Previewer::optionalStepsOf(const RenderRequest &request) const
{
    const Frame &shown = frame(PreviewSlot::After);
    if (shown.isNull() || request.inspection.pass >= 0 || (m_compiling.isValid() && m_compiling.hasExpired(10'000)))
        return {};
    const auto known = enabledSteps(shown.request.recipe);
    QList<StepId> steps;
    for (const Step *step : enabledSteps(request.recipe)) {
        const FilterPtr filter = request.filters.value(step->filter);
        if (filter && !filter->changesGeometry() && filter->role == Filter::Role::None
            && std::ranges::count(known, step->id, &Step::id) == 0)
            steps << step->id;
    }
    return steps;
}

void Previewer::renderAllAgain()
{
    for (int i = 0; i < previewSlotCount; ++i)
        submit(PreviewSlot(i));
}

void Previewer::receive(const PreviewJob &job, Result<Frame> frame)
{
    SlotState &state = m_slots[size_t(job.slot)];
    if (job.ticket < state.oldest)
        return;
    const bool isPartial = frame && !frame->rendering.leftOut.isEmpty();
    if (isPartial) {
        for (const StepId &step : std::as_const(frame->rendering.leftOut))
            stepOf(frame->request.recipe, step).enabled = false;
        QTimer::singleShot(100ms, this, [this, slot = job.slot, ticket = job.ticket] {
            if (m_slots[size_t(slot)].ticket == ticket)
                submit(slot);
        });
    } else {
        state.answered = job.ticket;
    }
    if (job.slot == PreviewSlot::After && !isPartial)
        m_compiling.invalidate();
    else if (job.slot == PreviewSlot::After && !m_compiling.isValid())
        m_compiling.start();
    if (!frame) {
        state.failure = frame.error().message;
        receiveError(job, frame.error());
        Q_EMIT frameArrived(job.slot);
        return;
    }

    state.failure.clear();
    const bool hadOutput = !m_output.printed.isEmpty() || !m_output.readbacks.isEmpty();
    if (job.slot == PreviewSlot::After)
        m_output = outputAfter(m_output, state.frame, *frame);
    state.frame = std::move(*frame);
    const Image &image = state.frame.rendering.image;
    if (job.slot == PreviewSlot::After && !isPartial) {
        m_unreported.append({state.frame.rendering.timings, double(nowNs() - job.submittedNs) / 1e6});
        m_reportTimer.start(0);
        setError(std::nullopt);
        if (hadOutput || !m_output.printed.isEmpty() || !m_output.readbacks.isEmpty())
            Q_EMIT outputChanged();
    }
    if (job.slot == PreviewSlot::Overview || (job.slot == PreviewSlot::After && state.frame.isWhole())) {
        m_uncounted = state.frame;
        if (!m_histogramTimer.isActive())
            m_histogramTimer.start();
    }
    if (job.slot == PreviewSlot::Histogram) {
        m_histogram = histogramOf(image);
        Q_EMIT histogramChanged();
    }
    if (job.slot == PreviewSlot::StepInput) {
        m_inputHistogram = histogramOf(image);
        Q_EMIT inputHistogramChanged();
    }
    Q_EMIT frameArrived(job.slot);
}

void Previewer::receiveError(const PreviewJob &job, const Error &error)
{
    // A pinned recipe is not the document's. A failure in a background slot also occurs in an urgent slot, and is
    // reported there.
    if (!isUrgent(job.slot) || job.slot == PreviewSlot::Pinned)
        return;
    // Ignore the failure if the plugin has been replaced by a new version since the request.
    const Step *blamed = findStep(job.request.recipe, error.step);
    if (blamed && job.request.filters.value(blamed->filter) == m_document->filters().value(blamed->filter))
        m_document->markFailed(job.request.recipe, error);
    // If markFailed() switched a step off, a new request is already pending, and the error is not shown.
    if (job.slot == PreviewSlot::After && isAnswered(PreviewSlot::After))
        setError(error);
}

void Previewer::receiveDevices(const QList<DeviceInfo> &devices, const Result<DeviceInfo> &device)
{
    m_devices = devices;
    m_device = device ? std::optional(*device) : std::nullopt;
    setError(device ? std::nullopt : std::optional(device.error()));
    Q_EMIT devicesChanged();
}

void Previewer::setError(std::optional<Error> error)
{
    if (m_error.has_value() == error.has_value() && (!m_error || !error || m_error->message == error->message))
        return;
    m_error = std::move(error);
    Q_EMIT errorChanged();
}

void Previewer::countColors()
{
    const Frame frame = std::exchange(m_uncounted, {});
    if (!frame.isNull() && frame.values.isNull())
        return request(PreviewSlot::Histogram, overviewOf(frame.request, frame.fullSize, 400));
    drop(PreviewSlot::Histogram);
    m_histogram = histogramOf(frame.values);
    Q_EMIT histogramChanged();
}

void Previewer::requestStepInput()
{
    const StepId step = m_document->currentStep();
    const FilterPtr filter = m_document->filterOf(step);
    const auto isCurve = [](const Parameter &parameter) { return parameter.type == Parameter::Type::Curve; };
    if (m_document->isEmpty() || !filter || std::ranges::none_of(filter->parameters, isCurve)) {
        drop(PreviewSlot::StepInput);
        if (!std::exchange(m_inputHistogram, {}).isEmpty())
            Q_EMIT inputHistogramChanged();
        return;
    }
    RenderRequest input = m_document->request();
    input.recipe = inputOf(input.recipe, step);
    request(PreviewSlot::StepInput, overviewOf(std::move(input), m_document->geometry().steps.value(step).inputSize));
}

void Previewer::reportTimings()
{
    for (const auto &[timings, frameMs] : std::exchange(m_unreported, {}))
        Q_EMIT timed(timings, frameMs);
}

} // namespace pixkiln
