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

int startingIndex(const Recipe &recipe, const Filters &filters, Filter::Role role)
{
    const auto comesFirst = [&](const Step &step) {
        const FilterPtr filter = filters.value(step.filter);
        return filter && role > Filter::Role::Develop
               && (filter->role == Filter::Role::Develop || filter->role == Filter::Role::Retouch);
    };
    return int(std::ranges::find_if_not(recipe.steps, comesFirst) - recipe.steps.begin());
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
        const Step *own = startingStep(recipe, filters, role);
        const Step step = own ? recipe.steps.takeAt(own - recipe.steps.constData()) : makeStep(*filter);
        recipe.steps.insert(startingIndex(recipe, filters, role), step);
    }
    return withIds(std::move(recipe));
}

} // namespace pixkiln
