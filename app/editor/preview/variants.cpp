#include "editor/preview/variants.h"

namespace pixkiln {

namespace {

/// The steps that change the geometry, taken out of their groups, from the step at `firstIndex` on.
QList<Step> movingSteps(const Recipe &recipe, const Filters &filters, int firstIndex = 0)
{
    const auto runs = [](const Step *step) { return step->enabled && step->opacity > 0; };
    QList<Step> moving;
    for (const Step *step : allSteps(recipe).mid(firstIndex)) {
        const FilterPtr filter = filters.value(step->filter);
        if (filter && filter->changesGeometry() && !layerAround(recipe, step->id)
            && std::ranges::all_of(pathTo(recipe, step->id), runs))
            moving << *step;
    }
    return moving;
}

} // namespace

Recipe geometryOnly(const Recipe &recipe, const Filters &filters)
{
    return {.steps = movingSteps(recipe, filters)};
}

Recipe withoutStep(Recipe recipe, const StepId &step)
{
    if (findStep(recipe, step))
        stepOf(recipe, step).enabled = false;
    return recipe;
}

Recipe alignedInputOf(const Recipe &recipe, const Filters &filters, const StepId &step)
{
    return {.steps = inputOf(recipe, step).steps + movingSteps(recipe, filters, stepIndex(recipe, step))};
}

Recipe shapedAsInputOf(Recipe recipe, const Filters &filters, const StepId &step)
{
    for (const Step &later : movingSteps(recipe, filters, stepIndex(recipe, step)))
        stepOf(recipe, later.id).enabled = false;
    return recipe;
}

Recipe alignedWith(Recipe snapshot, const Recipe &recipe, const Filters &filters)
{
    const QList<Step> wanted = withoutIds(movingSteps(recipe, filters)), old = movingSteps(snapshot, filters);
    if (withoutIds(old) == wanted)
        return snapshot;

    // The new steps go where the old ones began, so that a vignette that followed a crop still follows it.
    const StepPlace place =
        old.isEmpty() ? StepPlace{{}, int(snapshot.steps.size())} : placeOf(snapshot, old.first().id);
    takeSteps(snapshot, [&](const Step &step) { return std::ranges::count(old, step.id, &Step::id) > 0; });
    insertSteps(snapshot, place, wanted);
    return withIds(std::move(snapshot));
}

} // namespace pixkiln
