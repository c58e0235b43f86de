#pragma once

#include "core/recipe/recipe.h"

// Walking and changing the tree of a recipe's steps. "In order" means pre-order, as steps are written in a file and
// listed in the editor: each group comes before its children. Pointers are valid until the recipe changes.

namespace pixkiln {

/// Every step and group, in order.
QList<const Step *> allSteps(const Recipe &recipe);
/// The steps that are enabled and not inside a disabled group.
QList<const Step *> enabledSteps(const Recipe &recipe);
/// Calls `change` for every step and group, in order.
void forEachStep(QList<Step> &steps, const std::function<void(Step &)> &change);

/// Null if there is no such step.
const Step *findStep(const Recipe &recipe, const StepId &id);
/// The groups that contain a step, outermost first, followed by the step itself. Empty if there is no such step.
QList<const Step *> pathTo(const Recipe &recipe, const StepId &id);

/// The innermost layer that holds the step; null if there is none.
const Step *layerAround(const Recipe &recipe, const StepId &id);

/// The position of a step in allSteps(), or -1. People and scripts number steps this way, as the rows of the list.
int stepIndex(const Recipe &recipe, const StepId &id);
/// The stepIndex() of each of `ids` that is in `recipe`, in ascending order.
QList<int> stepIndexes(const Recipe &recipe, const QList<StepId> &ids);
/// The inverse of stepIndex(). Null if `index` is out of range.
StepId stepAt(const Recipe &recipe, int index);

/// `recipe` with a new id for each step whose id is missing or a duplicate. New ids have the form "s1", "s2" and so on,
/// and continue from the highest one in the recipe.
Recipe withIds(Recipe recipe);
/// Copies of `steps` with their ids cleared, so that they can be added to any recipe. withIds() then assigns new ids.
QList<Step> withoutIds(QList<Step> steps);

/// Refuses too many steps, and groups that nest too deeply.
Result<> checkTreeLimits(const Recipe &recipe);

/// A position among the steps of a group, or among those at the top if `group` is null.
struct StepPlace {
    StepId group;
    int index = 0;

    bool operator==(const StepPlace &) const = default;
};

/// These functions require the step or group to exist.
StepPlace placeOf(const Recipe &recipe, const StepId &id);
const QList<Step> &stepsIn(const Recipe &recipe, const StepId &group);
QList<Step> &stepsIn(Recipe &recipe, const StepId &group);
Step &stepOf(Recipe &recipe, const StepId &id);
void insertSteps(Recipe &recipe, const StepPlace &place, const QList<Step> &steps);

/// Removes the steps for which `matches` is true, together with their children, and returns them in order.
QList<Step> takeSteps(Recipe &recipe, const std::function<bool(const Step &)> &matches);

/// The steps that produce the input of step `id`. For a step in a group, these are the steps before the group, followed
/// by the earlier steps within the group. The group's own blending happens later, so it is not included.
Recipe inputOf(const Recipe &recipe, const StepId &id);
/// inputOf() followed by the step itself without its blending. The recipe renders the step's own unblended output.
Recipe outputOf(const Recipe &recipe, const Filters &filters, const StepId &id);

} // namespace pixkiln
