#include "core/recipe/startingsteps.h"

#include "core/recipe/steptree.h"

namespace pixkiln {

const Step *startingStep(const Recipe &recipe, const Filters &filters, Filter::Role role)
{
    const FilterPtr filter = filterFor(role, filters);
    const auto found = std::ranges::find_if(recipe.steps, [&](const Step &step) {
        return filter && step.filter == filter->id && step.enabled && !step.isBlended();
    });
    return found == recipe.steps.end() ? nullptr : &*found;
}

Recipe withStartingSteps(Recipe recipe, const Filters &filters, const Capture &capture, Filter::Role last)
{
    if (!capture.needsRendering())
        return recipe;
    // The recipe's own steps get their ids first, so that those are the same with and without the starting steps.
    recipe = withIds(std::move(recipe));
    for (const Filter::Role role : {Filter::Role::Adjust, Filter::Role::Develop}) {
        const FilterPtr filter = filterFor(role, filters);
        if (!filter || role > last || (role == Filter::Role::Develop && capture.kind != Capture::Kind::Sensor))
            continue;
        if (const Step *own = startingStep(recipe, filters, role))
            recipe.steps.move(own - recipe.steps.constData(), 0);
        else
            recipe.steps.prepend(makeStep(*filter));
    }
    return withIds(std::move(recipe));
}

} // namespace pixkiln
