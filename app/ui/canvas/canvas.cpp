#include "ui/canvas/canvas_p.h"

#include "core/request/requestgeometry.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/noticebutton.h"
#include "ui/canvas/openglsurface.h"
#include "ui/canvas/tools/canvastexteditor.h"

#include <QApplication>

namespace pixkiln {

using namespace std::chrono_literals;
using Mode = CanvasTools::Mode;

namespace {

constexpr int pictureMargin = 14;
constexpr int paneGap = 2;
constexpr std::array zoomLadder{1 / 64.0, 1 / 32.0, 1 / 16.0, 1 / 12.0, 1 / 8.0, 1 / 6.0, 1 / 4.0,
                                1 / 3.0,  1 / 2.0,  2 / 3.0,  1.0,      2.0,     3.0,     4.0,
                                6.0,      8.0,      12.0,     16.0,     24.0,    32.0};

} // namespace

Canvas::Private::Private(Canvas *canvas, Document *document, Previewer *previewer)
    : q(canvas), document(document), previewer(previewer), tools(new CanvasTools(document, canvas)),
      after(previewer, viewport, PreviewSlot::After, PreviewSlot::Overview),
      before(previewer, viewport, PreviewSlot::Before, PreviewSlot::BeforeOverview),
      pinnedPicture(previewer, viewport, PreviewSlot::Pinned, PreviewSlot::PinnedOverview),
      notice(new NoticeButton(canvas)), progress(new NoticeButton(canvas)),
      textEditor(new CanvasTextEditor(document, tools, canvas)), driver(document, tools, [this] { return context(); }),
      probe(previewer, [canvas](const std::optional<PixelReadout> &readout) {
          if (readout)
              Q_EMIT canvas->pixelHovered(*readout);
          else
              Q_EMIT canvas->pixelLeft();
      })
{
}

void Canvas::Private::refresh()
{
    if (surface)
        surface->resize(q->size());
    update();
    if (document->isEmpty() || !q->isVisible()) {
        notice->hide();
        return;
    }
    layOutPanes();
    const RenderRequest shown = shownRequest();
    const Result<Geometry> geometry = geometryOf(shown);
    const QSize size = geometry ? geometry->size : shown.source.size();
    if (size != after.fullSize() && shown.source.id() == after.request().source.id()) {
        isReshaping = reshapeTimer.isActive() && viewport.isFit();
        reshapeTimer.start();
    }
    viewport.setPicture(size);
    after.show(shown, isReshaping);
    requestComparisons(shown);
    requestPlaces();
    textEditor->follow(context());

    updateNotice();
    updateReadout();
    if (!slowTimer.isActive())
        slowTimer.start();
    if (const std::pair zoom(viewport.zoom(), viewport.isFit()); std::exchange(reportedZoom, zoom) != zoom)
        Q_EMIT q->zoomChanged(zoom.first);
}

void Canvas::Private::layOutPanes()
{
    ratio = q->devicePixelRatioF();
    const QSize whole = q->size() * ratio;
    const int count = 1 + (view == View::SideBySide) + pinned.has_value(), gap = qRound(paneGap * ratio);
    const QSize size(std::max((whole.width() - (count - 1) * gap) / count, 1), whole.height());
    const auto pane = [&](int index) { return QRect(QPoint(index * (size.width() + gap), 0), size); };
    panes = {pinned ? pane(0) : QRect(), view == View::SideBySide ? pane(count - 2) : QRect(), pane(count - 1)};
    viewport.setPane(size, qRound(pictureMargin * ratio));
}

void Canvas::Private::updateReadout()
{
    const Placement placement = viewport.placement();
    if (!pointer || document->isEmpty() || after.request().source.isNull()
        || toLogical(panes.pinned).contains(*pointer))
        return probe.leave();
    const QPointF place = placement.toPane().inverted().map(inPane(*pointer));
    const QPoint pixel(int(std::floor(place.x())), int(std::floor(place.y())));
    if (QRect(QPoint(), placement.picture).contains(pixel))
        probe.hover(after.request(), pixel);
    else
        probe.leave();
}

void Canvas::Private::noteArrival(PreviewSlot slot)
{
    for (ShownPicture *picture : {&after, &before, &pinnedPicture})
        picture->noteArrival(slot);
    probe.noteArrival(slot);
    if (slot == PreviewSlot::After && after.request().scale == 1)
        updateReadout();
    if (isUrgent(slot) && previewer->frame(slot).rendering.leftOut.isEmpty()) {
        progress->hide();
        slowTimer.start();
    }
    if (isUrgent(slot) || !previewer->isUpToDate())
        update();
}

ToolContext Canvas::Private::context()
{
    const StepId id = document->currentStep();
    const FilterPtr filter = document->filterOf(id);
    if (document->isEmpty() || after.request().source.isNull() || showsTrial())
        return {};
    const Placement placement = viewport.placement();
    ToolContext context{.document = document,
                        .tools = tools,
                        .pane = toLogical(panes.after),
                        .picture = toLogical(placement.visible.translated(panes.after.topLeft())),
                        .pixelSide = placement.zoom / ratio,
                        .sample = [this](QPointF at, auto sampled) { sample(at, std::move(sampled)); },
                        .resultToWidget = pictureToWidget(),
                        .canPan = canPan()};
    // Tools do not validate values, so a step with invalid values gets no tool. A step that failed for another reason
    // keeps its handles.
    if (!document->hasControls(id) || (filter && document->problem(id) && !completeStep(document->step(id), *filter)))
        return context;

    const StepGeometry geometry = document->geometry().steps.value(id);
    context.id = id;
    context.filter = filter;
    context.inputSize = geometry.inputSize;
    context.sourceSize = geometry.sourceSize;
    context.sourceToWidget = toTransform(geometry.photoToSource * after.toSource()).inverted() * pictureToWidget();
    context.inputToWidget = toTransform(geometry.inputToSource) * context.sourceToWidget;
    context.places = previewer->frame(PreviewSlot::Places).rendering.image;
    context.chosenValues = previewer->frame(PreviewSlot::After).rendering.chosenValues.value(id);
    return context;
}

QRectF Canvas::Private::toLogical(const QRect &screenRect) const
{
    return {QPointF(screenRect.topLeft()) / ratio, QSizeF(screenRect.size()) / ratio};
}

QTransform Canvas::Private::pictureToWidget() const
{
    return viewport.placement().toPane() * QTransform::fromTranslate(panes.after.x(), panes.after.y())
           * QTransform::fromScale(1 / ratio, 1 / ratio);
}

QPointF Canvas::Private::inPane(QPointF at) const
{
    for (const QRect &pane : {panes.pinned, panes.before}) {
        if (toLogical(pane).contains(at))
            return at * ratio - pane.topLeft();
    }
    return at * ratio - panes.after.topLeft();
}

void Canvas::Private::zoomAround(double zoom, std::optional<QPointF> at)
{
    if (document->isEmpty() || driver.isDragging() || !std::isfinite(zoom))
        return;
    viewport.zoomAround(zoom, inPane(at.value_or(toLogical(panes.after).center())));
    refresh();
    updateCursor();
}

Canvas::Canvas(Document *document, Previewer *previewer, QWidget *parent)
    : QWidget(parent), m_private(std::make_unique<Private>(this, document, previewer))
{
    Private *d = m_private.get();
    setObjectName(QStringLiteral("canvas"));
    setAccessibleName(tr("Picture"));
    setAccessibleDescription(tr("The arrows pan. H picks a handle for them to move. Hold B to see the original."));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 120);
    qApp->installEventFilter(this);
    d->surface = makeOpenGlSurface(this, previewer, std::bind_front(&Private::paint, d));
    if (d->surface)
        d->surface->lower();

    d->notice->setObjectName(QStringLiteral("canvas.fullSizeNotice"));
    d->notice->hide();
    connect(d->notice, &QAbstractButton::clicked, this, [this] { setZoom(1); });

    d->slowTimer.setSingleShot(true);
    d->slowTimer.setInterval(400ms);
    d->slowTimer.callOnTimeout(this, [d] { d->updateProgress(); });
    d->progress->setObjectName(QStringLiteral("canvas.progress"));
    d->progress->hide();
    connect(d->progress, &QAbstractButton::clicked, previewer, &Previewer::stopSlowStep);
    connect(previewer, &Previewer::upToDate, d->progress, &QWidget::hide);

    d->reshapeTimer.setSingleShot(true);
    d->reshapeTimer.setInterval(200ms);
    d->reshapeTimer.callOnTimeout(this, [d] {
        if (std::exchange(d->isReshaping, false))
            d->refresh();
    });

    const auto refresh = [d] { d->refresh(); };
    const auto restart = [d] {
        d->driver.restart();
        d->probe.forgetSample();
        d->refresh();
        d->updateCursor();
    };
    connect(document, &Document::sourceChanged, this, [d] {
        d->viewport.fit();
        d->brightSource = {};
        d->after.clear();
        d->before.clear();
        d->probe.leave();
    });
    connect(document, &Document::recipeChanged, this, [d] { d->update(); });
    connect(document, &Document::renderableChanged, this, refresh);
    connect(document, &Document::trialChanged, this, refresh);
    connect(document, &Document::currentStepChanged, this, restart);
    connect(d->tools, &CanvasTools::optionsChanged, this, refresh);
    connect(d->tools, &CanvasTools::modeChanged, this, [this, d, restart] {
        if (d->tools->activeTool() != Tool::Kind::None)
            d->viewport.fit();
        if (d->tools->mode() != Mode::Handles || d->textEditor->hasFocus())
            setFocus();
        restart();
    });
    connect(previewer, &Previewer::frameArrived, this, [d](PreviewSlot slot) { d->noteArrival(slot); });
    connect(previewer, &Previewer::errorChanged, this, [d] { d->update(); });
}

Canvas::~Canvas() = default;

Document *Canvas::document() const
{
    return m_private->document;
}

Previewer *Canvas::previewer() const
{
    return m_private->previewer;
}

CanvasTools *Canvas::tools() const
{
    return m_private->tools;
}

Canvas::View Canvas::view() const
{
    return m_private->view;
}

void Canvas::setView(View view)
{
    if (std::exchange(m_private->view, view) == view)
        return;
    m_private->painterDrawer.releaseMemory();
    m_private->refresh();
    Q_EMIT viewChanged(view);
}

Canvas::Baseline Canvas::baseline() const
{
    return m_private->baseline;
}

void Canvas::setBaseline(Baseline baseline)
{
    m_private->baseline = baseline;
    m_private->refresh();
}

double Canvas::split() const
{
    return m_private->split;
}

void Canvas::setSplit(double fraction)
{
    m_private->split = std::clamp(fraction, 0.0, 1.0);
    m_private->update();
}

void Canvas::setShowingBefore(bool showing)
{
    if (std::exchange(m_private->beforeHeld, showing) == showing)
        return;
    m_private->beforeShown = false;
    m_private->refresh();
}

void Canvas::setShownPass(const StepId &step, int pass)
{
    if (const Inspection old = std::exchange(m_private->shownPass, {step, pass}); old.step != step || old.pass != pass)
        m_private->refresh();
}

void Canvas::pinSnapshot()
{
    if (document()->isEmpty())
        return;
    m_private->pinned = {document()->request(), tr("Snapshot")};
    m_private->refresh();
    Q_EMIT pinnedChanged(true);
}

void Canvas::showHighlights(Image source)
{
    m_private->brightSource = std::move(source);
    m_private->refresh();
}

void Canvas::pinReference(Image picture, const QString &name)
{
    if (picture.isNull())
        return;
    m_private->pinned = {{.source = std::move(picture), .filters = document()->filters()}, name};
    m_private->refresh();
    Q_EMIT pinnedChanged(true);
}

void Canvas::unpin()
{
    if (!std::exchange(m_private->pinned, std::nullopt))
        return;
    m_private->pinnedPicture.clear();
    m_private->refresh();
    Q_EMIT pinnedChanged(false);
}

bool Canvas::hasPinned() const
{
    return m_private->pinned.has_value();
}

void Canvas::setClippingShown(bool shown)
{
    m_private->clipping = shown;
    previewer()->setKeepsValues(shown);
    m_private->update();
}

double Canvas::zoom() const
{
    return m_private->viewport.zoom();
}

bool Canvas::isFit() const
{
    return m_private->viewport.isFit();
}

void Canvas::setZoom(double zoom)
{
    m_private->zoomAround(zoom, m_private->pointer);
}

void Canvas::zoomIn()
{
    const auto next = std::ranges::upper_bound(zoomLadder, zoom() * 1.05);
    setZoom(next == zoomLadder.end() ? maxZoom : *next);
}

void Canvas::zoomOut()
{
    const auto next = std::ranges::lower_bound(zoomLadder, zoom() / 1.05);
    setZoom(next == zoomLadder.begin() ? 0 : *std::prev(next));
}

void Canvas::zoomToFit()
{
    setZoom(0);
}

QPointF Canvas::toWidget(QPointF place) const
{
    return m_private->pictureToWidget().map(place);
}

QSize Canvas::sizeHint() const
{
    return {900, 600};
}

} // namespace pixkiln
