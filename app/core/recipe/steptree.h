#pragma once

#include "core/recipe/recipe.h"

// Walking and changing the tree of a recipe's steps. "In order" means as the steps are written in a file and listed in
// the editor: each group, and then what is in it. Pointers are valid until the recipe changes.

namespace pixkiln {

/// Every step and group, in order.
QList<const Step *> allSteps(const Recipe &recipe);
/// Those that are switched on, and in no group that is switched off.
QList<const Step *> enabledSteps(const Recipe &recipe);
/// Calls `change` for every step and group, in order.
void forEachStep(QList<Step> &steps, const std::function<void(Step &)> &change);

/// Null if there is no such step.
const Step *findStep(const Recipe &recipe, const StepId &id);
/// The groups around a step, from the outermost, and then the step. Empty if there is no such step.
QList<const Step *> pathTo(const Recipe &recipe, const StepId &id);

/// The position of a step in allSteps(), or -1. People and scripts number steps this way, as the rows of the list.
int stepIndex(const Recipe &recipe, const StepId &id);
/// The positions of those of `ids` that are in `recipe`, rising.
QList<int> stepIndexes(const Recipe &recipe, const QList<StepId> &ids);
/// The opposite of stepIndex(); null beyond the ends.
StepId stepAt(const Recipe &recipe, int index);

/// `recipe` with a new id for each step that has none, or that repeats an earlier one's. New ids count up from the
/// highest that is there: "s1", "s2" and so on.
Recipe withIds(Recipe recipe);
/// Copies that can join any recipe, where withIds() then names them.
QList<Step> withoutIds(QList<Step> steps);

/// Refuses too many steps, and groups that nest too deeply.
Result<> checkTreeLimits(const Recipe &recipe);

/// A position among the steps of a group, or among those at the top if `group` is null.
struct StepPlace {
    StepId group;
    int index = 0;

    bool operator==(const StepPlace &) const = default;
};

/// These need the step or the group to be there.
StepPlace placeOf(const Recipe &recipe, const StepId &id);
const QList<Step> &stepsIn(const Recipe &recipe, const StepId &group);
QList<Step> &stepsIn(Recipe &recipe, const StepId &group);
Step &stepOf(Recipe &recipe, const StepId &id);
void insertSteps(Recipe &recipe, const StepPlace &place, const QList<Step> &steps);

/// Removes the steps for which `matches` holds, each with all that is in it, and returns them in order.
QList<Step> takeSteps(Recipe &recipe, const std::function<bool(const Step &)> &matches);

/// The steps that make the input of the step `id`. For a step in a group, those are the steps before the group and
/// then those before it in the group. The group's own blending comes later, so it is no part of them.
Recipe inputOf(const Recipe &recipe, const StepId &id);
/// The same followed by the step itself without its blending: a recipe for just what that step makes.
Recipe outputOf(const Recipe &recipe, const StepId &id);

} // namespace pixkiln
