#include "ui/canvas/tools/canvastools.h"

#include "core/plugin/spots.h"
#include "editor/document/document.h"
#include "ui/canvas/tools/cropframe.h"
#include "ui/canvas/tools/pointermath.h"

namespace pixkiln {

namespace {

using Mode = CanvasTools::Mode;

Mode modeOf(Tool::Kind kind)
{
    switch (kind) {
    case Tool::Kind::None: break;
    case Tool::Kind::Crop: return Mode::Crop;
    case Tool::Kind::Straighten: return Mode::Straighten;
    case Tool::Kind::Corners: return Mode::Corners;
    }
    return Mode::Handles;
}

Tool::Kind toolOf(const Document &document, const StepId &step)
{
    const FilterPtr filter = document.filterOf(step);
    return filter ? filter->tool.kind : Tool::Kind::None;
}

bool toolIsUntouched(const Step &step, const Filter &filter)
{
    const QJsonObject defaults = makeStep(filter).values;
    return std::ranges::all_of(filter.tool.parameters,
                               [&](const QString &id) { return step.values.value(id) == defaults.value(id); });
}

} // namespace

CanvasTools::CanvasTools(Document *document, QObject *parent)
    : QObject(parent), m_document(document), m_recipe(document->recipe())
{
    connect(document, &Document::sourceChanged, this, [this] {
        m_recipe = m_document->recipe();
        abandon();
    });
    // Versions share the ids of their steps, so a tool would go on with the step of another version.
    connect(document, &Document::historyChanged, this, [this, name = document->history().versionName()]() mutable {
        if (const QString now = m_document->history().versionName(); std::exchange(name, now) != now)
            abandon();
    });
    connect(document, &Document::recipeChanged, this, &CanvasTools::followRecipe);
    connect(document, &Document::currentStepChanged, this, &CanvasTools::followCurrentStep);
}

Tool::Kind CanvasTools::activeTool() const
{
    for (const Tool::Kind kind : {Tool::Kind::Crop, Tool::Kind::Straighten, Tool::Kind::Corners}) {
        if (modeOf(kind) == m_mode)
            return kind;
    }
    return Tool::Kind::None;
}

bool CanvasTools::offers(Tool::Kind kind) const
{
    return !m_document->isEmpty() && filterWith(kind);
}

/// If several filters offer the tool, prefer a built-in one, and then the one whose first tool parameter has the
/// smallest range. That is the most specialized one: for example, a straightening filter rather than a free rotation.
FilterPtr CanvasTools::filterWith(Tool::Kind kind) const
{
    const auto rank = [](const Filter &filter) {
        const Parameter *first = filter.parameter(filter.tool.parameters.value(0));
        return std::tuple(filter.id.contains(u'.'), first ? first->max - first->min : 0, filter.id);
    };
    FilterPtr best;
    for (const FilterPtr &filter : m_document->filters()) {
        if (kind != Tool::Kind::None && filter->tool.kind == kind && (!best || rank(*filter) < rank(*best)))
            best = filter;
    }
    return best;
}

void CanvasTools::start(Tool::Kind kind)
{
    if (!offers(kind) || activeTool() == kind)
        return;
    finish();
    // The current step if it has that tool, or else the last that has.
    StepId id;
    for (const Step *step : allSteps(m_document->recipe())) {
        if (toolOf(*m_document, step->id) == kind && (!id || id != m_document->currentStep()))
            id = step->id;
    }
    if (!id) {
        const FilterPtr filter = filterWith(kind);
        m_document->addSteps({makeStep(*filter)}, tr("Add %1").arg(filter->name));
        makeProvisional();
        // The proportions of one picture are no choice for another.
        if (m_mode == Mode::Crop && m_chosenAspect > 0 && offeredAspectOf(QSizeF(m_chosenAspect, 1) * 10'000) > 0)
            setCropAspect(m_chosenAspect);
        return;
    }
    m_document->setCurrentStep(id);
    m_start = {m_document->history().position(), m_document->step(id)};
    m_document->setStepEnabled(id, true);
    enter(modeOf(kind));
}

void CanvasTools::editMask(int shape)
{
    const StepId id = m_document->currentStep();
    if (!m_document->hasControls(id) || shape < 0 || shape >= m_document->step(id).mask.shapes.size())
        return;
    m_overlayAside = takesMask();
    enter(Mode::Mask, shape);
}

/// The overlay would hide what such a step has done.
bool CanvasTools::takesMask() const
{
    const FilterPtr filter = m_document->filterOf(m_document->currentStep());
    return filter && filter->takesMask;
}

void CanvasTools::editContent()
{
    const Step *step = findStep(m_document->recipe(), m_document->currentStep());
    if (const FilterPtr filter = m_document->filterOf(m_document->currentStep()); filter && filter->spots())
        enter(Mode::Spots);
    else if (step && step->layer && std::holds_alternative<TextSource>(step->layer->source))
        enter(Mode::Typing);
}

void CanvasTools::annotate(ShapeSource::Kind kind)
{
    m_nextShape.kind = kind;
    if (!m_document->isEmpty())
        enter(Mode::Annotate);
}

void CanvasTools::setShape(const ShapeSource &shape)
{
    m_nextShape = shape;
    Q_EMIT optionsChanged();
}

void CanvasTools::setShowsDust(bool shows)
{
    m_showsDust = shows;
    Q_EMIT optionsChanged();
}

FilterPtr CanvasTools::spotFilter() const
{
    const FilterPtr filter = m_mode == Mode::Spots ? m_document->filterOf(m_document->currentStep()) : nullptr;
    return filter && filter->spots() ? filter : nullptr;
}

CanvasTools::Brush CanvasTools::brush() const
{
    const FilterPtr filter = spotFilter();
    if (!filter)
        return m_brushes.value({});
    const Parameter &spots = *filter->spots();
    Brush brush = m_brushes.value(filter->id, {spots.brushRadius, Spot().softness});
    if (std::ranges::count(spots.choices, brush.mode, &Parameter::Choice::id) == 0)
        brush.mode = spots.choices.first().id;
    return brush;
}

void CanvasTools::pickColor(QObject *owner, std::function<void(const Color &)> picked)
{
    if (m_document->isEmpty() || !m_document->hasControls(m_document->currentStep()))
        return;
    m_pickOwner = owner;
    m_picked = std::move(picked);
    enter(Mode::Eyedropper, m_shape);
}

void CanvasTools::deliverColor(const Color &color)
{
    const auto picked = m_pickOwner ? m_picked : nullptr;
    finish();
    if (picked)
        picked(color);
}

void CanvasTools::makeProvisional()
{
    if (m_mode != Mode::Handles)
        m_start = {m_document->history().previous(), m_document->step(m_document->currentStep()), true, true};
}

void CanvasTools::done()
{
    m_start.isProvisional |= m_mode == Mode::Crop && m_start.stepIsNew;
    finish();
}

void CanvasTools::finish()
{
    const Step *step = findStep(m_document->recipe(), m_document->currentStep());
    if (m_start.isProvisional && step && *step == m_start.step)
        return revert();
    // The eyedropper returns to the mask tool if it was started from there.
    if (m_mode == Mode::Eyedropper && m_shape >= 0)
        enter(Mode::Mask, m_shape);
    else if (m_mode != Mode::Handles)
        enter(Mode::Handles);
}

/// Ends the tool without touching the edit, which is no longer the one that the tool was started on.
void CanvasTools::abandon()
{
    m_start = {};
    if (m_mode != Mode::Handles)
        enter(Mode::Handles);
}

void CanvasTools::cancel()
{
    activeTool() == Tool::Kind::None ? finish() : revert();
}

void CanvasTools::revert()
{
    const Start start = std::exchange(m_start, {});
    const StepId id = m_document->currentStep();
    const FilterPtr filter = m_document->filterOf(id);
    if (!filter)
        return finish();

    Recipe restored = m_document->recipe();
    if (start.stepIsNew) {
        takeSteps(restored, [&](const Step &step) { return step.id == id; });
    } else {
        Step &step = stepOf(restored, id);
        step.enabled = start.step.enabled;
        for (const QString &parameter : filter->tool.parameters)
            step.values.insert(parameter, start.step.values.value(parameter));
    }
    const QString label = tr("Cancel %1").arg(m_document->stepName(id));
    finish();

    // Prefer undoing, which adds no history entry. That is correct only if nothing else was changed meanwhile.
    const History &history = m_document->history();
    if (history.entries().contains(start.history) && history.entry(start.history).recipe == restored)
        m_document->goTo(start.history);
    else
        m_document->setRecipe(std::move(restored), id, label);
    finish();
}

void CanvasTools::setCropAspect(double aspect)
{
    m_chosenAspect = m_cropAspect = std::isfinite(aspect) ? std::max(aspect, 0.0) : 0;
    if (m_cropAspect > 0)
        refitCrop(m_cropAspect);
    Q_EMIT optionsChanged();
}

void CanvasTools::swapCropAspect()
{
    if (m_cropAspect > 0)
        return setCropAspect(1 / m_cropAspect);
    if (m_mode == Mode::Crop) {
        const QSizeF size = cropFrame(*m_document, m_document->currentStep()).size();
        refitCrop(size.height() / size.width());
    }
}

/// Changes the frame's aspect. It keeps its center and, as far as the picture allows, its size relative to the picture.
void CanvasTools::refitCrop(double aspect)
{
    if (m_mode != Mode::Crop)
        return;
    const StepId id = m_document->currentStep();
    const QRectF bounds(QPointF(), m_document->geometry().steps.value(id).inputSize);
    const QRectF frame = cropFrame(*m_document, id);
    if (hasAspect(frame.size(), aspect))
        return;
    const double share = std::max(frame.width() / bounds.width(), frame.height() / bounds.height());
    QRectF refitted(QPointF(), QSizeF(aspect, 1).scaled(bounds.size(), Qt::KeepAspectRatio) * share);
    // A centered frame stays centered, however often it has been rounded to whole pixels.
    refitted.moveCenter((frame.center() - bounds.center()).manhattanLength() <= 1 ? bounds.center() : frame.center());
    m_document->endGesture();
    setCropFrame(*m_document, id, movedInside(refitted, bounds));
    m_document->endGesture();
}

/// The proportions that the current step was cropped to. They are read from its frame, so they last as long as the
/// edit.
double CanvasTools::aspectOfFrame() const
{
    const StepId id = m_document->currentStep();
    const QSizeF frame = cropFrame(*m_document, id).size(), input = m_document->geometry().steps.value(id).inputSize;
    if (frame == input)
        return 0;
    const double original = input.width() / input.height();
    for (const double aspect : {offeredAspectOf(frame), original, 1 / original}) {
        if (aspect > 0 && hasAspect(frame, aspect))
            return aspect;
    }
    return 0;
}

void CanvasTools::setBrush(const Brush &brush)
{
    Brush &kept = m_brushes[spotFilter() ? spotFilter()->id : QString()] = brush;
    kept.radius = std::clamp(brush.radius, Brush::leastRadius, Brush::mostRadius);
    kept.softness = std::clamp(brush.softness, 0.0, 1.0);
    Q_EMIT optionsChanged();
}

void CanvasTools::setOverlayShown(bool shown)
{
    m_overlayShown = shown;
    m_overlayAside = false;
    Q_EMIT optionsChanged();
}

void CanvasTools::enter(Mode mode, int shape)
{
    m_document->endGesture();
    m_start.isProvisional = false;
    m_mode = mode;
    m_shape = shape;
    m_step = m_document->currentStep() ? m_document->step(m_document->currentStep()) : Step();
    if (mode != Mode::Eyedropper) {
        m_pickOwner = nullptr;
        m_picked = nullptr;
    }
    if (mode == Mode::Crop)
        m_cropAspect = aspectOfFrame();
    Q_EMIT modeChanged();
}

void CanvasTools::followRecipe()
{
    const StepId id = m_document->currentStep();
    const Recipe earlier = std::exchange(m_recipe, m_document->recipe());
    const qsizetype added = allSteps(m_recipe).size() - allSteps(earlier).size();
    m_stepWasAdded = added == 1 && !findStep(earlier, id);
    if (m_mode == Mode::Handles || m_mode == Mode::Annotate)
        return;
    const Step step = id ? m_document->step(id) : Step();
    if (added != 0 || step.id != m_step.id || step.filter != m_step.filter || m_shape >= step.mask.shapes.size())
        return enter(Mode::Handles);

    // The overlay would hide a slider's effect, so hide it until the mask changes again.
    const Step before = std::exchange(m_step, step);
    const bool aside = takesMask() ? m_overlayAside : step.mask == before.mask && (m_overlayAside || step != before);
    if (m_mode == Mode::Mask && std::exchange(m_overlayAside, aside) != aside)
        Q_EMIT optionsChanged();
}

void CanvasTools::followCurrentStep()
{
    const StepId id = m_document->currentStep();
    const FilterPtr filter = m_document->filterOf(id);
    const Mode mode = modeOf(toolOf(*m_document, id));
    const bool isNew = std::exchange(m_stepWasAdded, false) && !m_document->isEmpty();
    if (isNew && filter && filter->spots() && m_document->step(id).values[filter->spots()->id].toArray().isEmpty()) {
        enter(Mode::Spots);
    } else if (isNew && mode != Mode::Handles && toolIsUntouched(m_document->step(id), *filter)) {
        m_start = {m_document->history().previous(), m_document->step(id), true};
        enter(mode);
    } else if (m_mode != Mode::Handles && (m_mode != Mode::Annotate || (filter && isNew))) {
        enter(Mode::Handles);
    }
}

} // namespace pixkiln
