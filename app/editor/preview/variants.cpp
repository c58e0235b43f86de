#include "editor/preview/variants.h"

namespace pixkiln {

namespace {

bool moves(const Step &step, const Filters &filters)
{
    const FilterPtr filter = filters.value(step.filter);
    return step.enabled && filter && filter->changesGeometry();
}

template <typename Predicate>
Recipe switchedOffFrom(Recipe recipe, int first, Predicate which)
{
    for (qsizetype i = std::max(first, 0); i < recipe.steps.size(); ++i) {
        if (which(recipe.steps.at(i)))
            recipe.steps[i].enabled = false;
    }
    return recipe;
}

QList<Step> movingSteps(QList<Step> steps, const Filters &filters)
{
    steps.removeIf([&](const Step &step) { return !moves(step, filters); });
    return steps;
}

} // namespace

Recipe geometryOnly(Recipe recipe, const Filters &filters)
{
    return alignedInputOf(std::move(recipe), filters, 0);
}

Recipe withoutStep(Recipe recipe, int step)
{
    if (step >= 0 && step < recipe.steps.size())
        recipe.steps[step].enabled = false;
    return recipe;
}

Recipe inputOf(Recipe recipe, int step)
{
    return switchedOffFrom(std::move(recipe), step, [](const Step &) { return true; });
}

Recipe alignedInputOf(Recipe recipe, const Filters &filters, int step)
{
    return switchedOffFrom(std::move(recipe), step, [&](const Step &later) { return !moves(later, filters); });
}

Recipe shapedAsInputOf(Recipe recipe, const Filters &filters, int step)
{
    return switchedOffFrom(std::move(recipe), step, [&](const Step &later) { return moves(later, filters); });
}

Recipe alignedWith(Recipe snapshot, const Recipe &recipe, const Filters &filters)
{
    const QList<Step> wanted = movingSteps(recipe.steps, filters);
    if (movingSteps(snapshot.steps, filters) == wanted)
        return snapshot;

    // The new steps go where the old ones began, so that a vignette that followed a crop still follows it.
    const auto isMoving = [&](const Step &step) { return moves(step, filters); };
    qsizetype place = std::ranges::find_if(std::as_const(snapshot.steps), isMoving) - snapshot.steps.cbegin();
    snapshot.steps.removeIf(isMoving);
    for (const Step &step : wanted)
        snapshot.steps.insert(place++, step);
    return snapshot;
}

} // namespace pixkiln
