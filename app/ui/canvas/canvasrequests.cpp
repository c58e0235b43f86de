// What the canvas asks the previewer to render, for each view and tool.

#include "ui/canvas/canvas_p.h"

#include "core/recipe/startingsteps.h"
#include "core/request/requestgeometry.h"
#include "editor/preview/actionrecipes.h"
#include "editor/preview/variants.h"

namespace pixkiln {

using Mode = CanvasTools::Mode;

void Canvas::Private::requestComparisons(const RenderRequest &shown)
{
    if (showsOverlay()) {
        RenderRequest mask = after.request();
        mask.maskOfStep = document->currentStep();
        previewer->request(PreviewSlot::Mask, std::move(mask));
    } else {
        previewer->drop(PreviewSlot::Mask);
        veil = {};
    }

    if (view != View::After || beforeHeld) {
        RenderRequest earlier = shown;
        earlier.inspection = {};
        const bool oneStep = baseline == Baseline::WithoutStep && document->currentStep();
        earlier.recipe =
            oneStep ? withoutStep(shown.recipe, document->currentStep()) : geometryOnly(shown.recipe, shown.filters);
        before.show(std::move(earlier), isReshaping);
    }

    if (pinned) {
        RenderRequest kept = pinned->request;
        if (kept.source.id() == shown.source.id()) {
            kept.filters.insert(shown.filters);
            kept.assets.insert(shown.assets);
            kept.recipe = alignedWith(kept.recipe, shown.recipe, kept.filters);
        }
        pinnedPicture.show(std::move(kept), isReshaping);
    }
}

RenderRequest Canvas::Private::shownRequest() const
{
    RenderRequest request = document->request();
    if (!brightSource.isNull() && tools->mode() != Mode::Eyedropper) {
        request.source = brightSource;
        request.headroom = hdrHeadroom;
        request.dimsHighlights = true;
    }
    const Step *adjusting = startingStep(request.recipe, request.filters, Filter::Role::Adjust);
    if (tools->mode() == Mode::Eyedropper && adjusting && adjusting->id == document->currentStep())
        request.lastStartingStep = Filter::Role::Develop;
    if (showsTrial())
        request.recipe = *document->renderableTrial();
    else if (tools->mode() == Mode::Crop || tools->mode() == Mode::Corners)
        request.recipe = shapedAsInputOf(request.recipe, request.filters, document->currentStep());
    else if (tools->mode() == Mode::Eyedropper)
        request.recipe = alignedInputOf(request.recipe, request.filters, document->currentStep());
    if (tools->showsDust())
        request.recipe.steps += withoutIds(actionRecipe("show-dust").steps);
    if (tools->mode() == Mode::Handles && shownPass.pass >= 0 && !showsTrial() && document->hasStep(shownPass.step)) {
        request.inspection = shownPass;
        if (!geometryOf(request))
            request.inspection = {};
    }
    return request;
}

bool Canvas::Private::showsOverlay() const
{
    return tools->mode() == Mode::Mask && tools->isOverlayShown()
           && std::ranges::count(enabledSteps(document->renderableRecipe()), document->currentStep(), &Step::id) > 0;
}

bool Canvas::Private::showsTrial() const
{
    return tools->mode() == Mode::Handles && document->renderableTrial();
}

/// The request leaves out the mask's shapes, so that it stays the same while they are drawn.
void Canvas::Private::requestPlaces()
{
    const Step *step = findStep(document->renderableRecipe(), document->currentStep());
    const bool mayBeWarped = step
                             && (document->source().capture().kind == Capture::Kind::Sensor
                                 || !document->geometry().steps.value(step->id).warps.isEmpty());
    if (tools->mode() != Mode::Mask || !mayBeWarped || !step->mask.followsWarps)
        return previewer->drop(PreviewSlot::Places);
    RenderRequest request = overviewOf(after.request(), after.fullSize(), 512);
    stepOf(request.recipe, step->id).mask = {.followsWarps = true};
    request.maskOfStep = step->id;
    request.showsPlaces = true;
    request.depth = Depth::Float;
    previewer->request(PreviewSlot::Places, std::move(request));
}

void Canvas::Private::sample(QPointF at, std::function<void(const Color &)> sampled)
{
    RenderRequest input = after.request();
    // The view of the highlights is dimmed, and the step's input is not.
    input.source = document->source();
    input.headroom = 1;
    input.dimsHighlights = false;
    input.recipe = alignedInputOf(document->renderableRecipe(), input.filters, document->currentStep());
    const QPointF place = pictureToWidget().inverted().map(at) * input.scale;
    const QPoint pixel(int(std::floor(place.x())), int(std::floor(place.y())));
    if (input.region.contains(pixel))
        probe.sample(std::move(input), pixel, std::move(sampled));
}

} // namespace pixkiln
