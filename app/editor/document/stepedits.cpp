#include "editor/document/stepedits.h"

namespace pixkiln {

namespace {

QList<Step> take(Recipe &recipe, const QList<StepId> &ids)
{
    return takeSteps(recipe, [&](const Step &step) { return ids.contains(step.id); });
}

/// The place of whichever of `ids` comes first in the recipe. It stays valid after all of them are removed.
StepPlace placeOfFirst(const Recipe &recipe, const QList<StepId> &ids)
{
    return placeOf(recipe, stepAt(recipe, stepIndexes(recipe, ids).first()));
}

QString nameOfAll(const Document &document, const QList<Step> &steps)
{
    return steps.size() == 1 ? document.stepName(steps.first().id) : Document::tr("%1 steps").arg(steps.size());
}

} // namespace

void removeSteps(Document &document, const QList<StepId> &ids)
{
    Recipe recipe = document.recipe();
    const StepPlace place = placeOfFirst(recipe, ids);
    const QList<Step> removed = take(recipe, ids);
    StepId current = document.currentStep();
    if (!findStep(recipe, current)) {
        const QList<Step> &left = stepsIn(std::as_const(recipe), place.group);
        current = left.isEmpty() ? place.group : left.value(place.index, left.last()).id;
    }
    document.setRecipe(recipe, current, Document::tr("Delete %1").arg(nameOfAll(document, removed)));
}

bool canMoveSteps(const Recipe &recipe, const QList<StepId> &ids, const StepPlace &place)
{
    return std::ranges::none_of(pathTo(recipe, place.group),
                                [&](const Step *group) { return ids.contains(group->id); });
}

void moveSteps(Document &document, const QList<StepId> &ids, const StepPlace &place)
{
    Recipe recipe = document.recipe();
    Q_ASSERT(canMoveSteps(recipe, ids, place));
    const auto staying = std::ranges::count_if(stepsIn(std::as_const(recipe), place.group).first(place.index),
                                               [&](const Step &step) { return !ids.contains(step.id); });
    const QList<Step> moved = take(recipe, ids);
    insertSteps(recipe, {place.group, int(staying)}, moved);
    document.setRecipe(recipe, ids.contains(document.currentStep()) ? document.currentStep() : moved.last().id,
                       Document::tr("Move %1").arg(nameOfAll(document, moved)));
}

std::optional<StepPlace> placeToward(const Recipe &recipe, const StepId &id, Direction direction)
{
    if (!findStep(recipe, id))
        return std::nullopt;
    const auto [group, index] = placeOf(recipe, id);
    const QList<Step> &siblings = stepsIn(recipe, group);
    if (direction == Direction::In) {
        if (index == 0 || !siblings[index - 1].isGroup())
            return std::nullopt;
        return StepPlace{siblings[index - 1].id, int(siblings[index - 1].steps.size())};
    }
    if (direction == Direction::Up && index > 0)
        return StepPlace{group, index - 1};
    if (direction == Direction::Down && index + 1 < siblings.size())
        return StepPlace{group, index + 2};
    if (!group)
        return std::nullopt;
    StepPlace outside = placeOf(recipe, group);
    outside.index += direction != Direction::Up;
    return outside;
}

void groupSteps(Document &document, const QList<StepId> &ids)
{
    Recipe recipe = document.recipe();
    const StepPlace place = placeOfFirst(recipe, ids);
    const QList<Step> members = take(recipe, ids);
    insertSteps(recipe, place, {Step{.steps = members}});
    recipe = withIds(std::move(recipe));
    document.setRecipe(recipe, stepsIn(std::as_const(recipe), place.group).at(place.index).id,
                       Document::tr("Group %1").arg(nameOfAll(document, members)));
}

bool ungroup(Document &document, const StepId &id)
{
    Recipe recipe = document.recipe();
    const StepPlace place = placeOf(recipe, id);
    Step group = take(recipe, {id}).first();
    const bool passesOn = group.steps.size() == 1 && !group.steps.first().isBlended();
    for (Step &step : group.steps) {
        step.enabled &= group.enabled;
        if (passesOn)
            step.opacity = group.opacity, step.blend = group.blend, step.mask = group.mask;
    }
    insertSteps(recipe, place, group.steps);
    document.setRecipe(recipe, group.steps.value(0).id, Document::tr("Ungroup %1").arg(document.stepName(id)));
    return passesOn || !group.isBlended();
}

} // namespace pixkiln
