#include "core/recipe/steptree.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace pixkiln {
namespace {

void collect(const QList<Step> &steps, bool onlyEnabled, QList<const Step *> &found)
{
    for (const Step &step : steps) {
        if (step.enabled || !onlyEnabled) {
            found << &step;
            collect(step.steps, onlyEnabled, found);
        }
    }
}

bool extendPath(const QList<Step> &steps, const StepId &id, QList<const Step *> &path)
{
    for (const Step &step : steps) {
        if (step.id == id || extendPath(step.steps, id, path)) {
            path.prepend(&step);
            return true;
        }
    }
    return false;
}

/// The deepest nesting of groups in `steps`. An empty group counts as a level too.
int depthOf(const QList<Step> &steps)
{
    int depth = 0;
    for (const Step &step : steps)
        depth = std::max(depth, step.isGroup() ? 1 + depthOf(step.steps) : 0);
    return depth;
}

void take(QList<Step> &steps, const std::function<bool(const Step &)> &matches, QList<Step> &taken)
{
    for (qsizetype i = 0; i < steps.size();) {
        if (matches(steps.at(i)))
            taken << steps.takeAt(i);
        else
            take(steps[i++].steps, matches, taken);
    }
}

} // namespace

QList<const Step *> allSteps(const Recipe &recipe)
{
    QList<const Step *> found;
    collect(recipe.steps, false, found);
    return found;
}

QList<const Step *> enabledSteps(const Recipe &recipe)
{
    QList<const Step *> found;
    collect(recipe.steps, true, found);
    return found;
}

void forEachStep(QList<Step> &steps, const std::function<void(Step &)> &change)
{
    for (Step &step : steps) {
        change(step);
        if (!step.steps.isEmpty())
            forEachStep(step.steps, change);
    }
}

const Step *findStep(const Recipe &recipe, const StepId &id)
{
    const QList<const Step *> path = pathTo(recipe, id);
    return path.isEmpty() ? nullptr : path.last();
}

QList<const Step *> pathTo(const Recipe &recipe, const StepId &id)
{
    QList<const Step *> path;
    if (id)
        extendPath(recipe.steps, id, path);
    return path;
}

const Step *layerAround(const Recipe &recipe, const StepId &id)
{
    const Step *layer = nullptr;
    for (const Step *step : pathTo(recipe, id))
        layer = step->layer && step->id != id ? step : layer;
    return layer;
}

int stepIndex(const Recipe &recipe, const StepId &id)
{
    return stepIndexes(recipe, {id}).value(0, -1);
}

QList<int> stepIndexes(const Recipe &recipe, const QList<StepId> &ids)
{
    const QList<const Step *> steps = allSteps(recipe);
    QList<int> indexes;
    for (int index = 0; index < steps.size(); ++index) {
        if (ids.contains(steps[index]->id))
            indexes << index;
    }
    return indexes;
}

StepId stepAt(const Recipe &recipe, int index)
{
    const Step *step = allSteps(recipe).value(index);
    return step ? step->id : StepId();
}

Recipe withIds(Recipe recipe)
{
    qint64 highest = 0;
    QSet<StepId> given;
    for (const Step *step : allSteps(recipe)) {
        given << step->id;
        if (step->id.text().startsWith(u's'))
            highest = std::max<qint64>(highest, step->id.text().mid(1).toInt());
    }
    QSet<StepId> seen{StepId()};
    forEachStep(recipe.steps, [&](Step &step) {
        if (seen.contains(step.id)) {
            do
                step.id = StepId(u's' + QString::number(++highest));
            while (given.contains(step.id));
        }
        seen << step.id;
    });
    return recipe;
}

QList<Step> withoutIds(QList<Step> steps)
{
    forEachStep(steps, [](Step &step) { step.id = {}; });
    return steps;
}

Result<> checkTreeLimits(const Recipe &recipe)
{
    if (const qsizetype count = allSteps(recipe).size(); count > limits::steps)
        return fail(Error::Kind::Limit, Text::tr("%1 steps are past the limit of %2").arg(count).arg(limits::steps));
    if (depthOf(recipe.steps) > limits::groupDepth)
        return fail(Error::Kind::Limit, Text::tr("groups nest past the limit of %1 levels").arg(limits::groupDepth));
    return {};
}

StepPlace placeOf(const Recipe &recipe, const StepId &id)
{
    const QList<const Step *> path = pathTo(recipe, id);
    Q_ASSERT(!path.isEmpty());
    const Step *group = path.value(path.size() - 2);
    return {group ? group->id : StepId(), int(path.last() - (group ? group->steps : recipe.steps).constData())};
}

const QList<Step> &stepsIn(const Recipe &recipe, const StepId &group)
{
    return group ? findStep(recipe, group)->steps : recipe.steps;
}

QList<Step> &stepsIn(Recipe &recipe, const StepId &group)
{
    return group ? stepOf(recipe, group).steps : recipe.steps;
}

Step &stepOf(Recipe &recipe, const StepId &id)
{
    const StepPlace place = placeOf(recipe, id);
    return stepsIn(recipe, place.group)[place.index];
}

void insertSteps(Recipe &recipe, const StepPlace &place, const QList<Step> &steps)
{
    QList<Step> &siblings = stepsIn(recipe, place.group);
    siblings = siblings.first(place.index) + steps + siblings.mid(place.index);
}

QList<Step> takeSteps(Recipe &recipe, const std::function<bool(const Step &)> &matches)
{
    QList<Step> taken;
    take(recipe.steps, matches, taken);
    return taken;
}

namespace {

/// The steps before the last of `path`, followed by `last`. Groups are opened up, but a layer stays around its steps.
QList<Step> stepsBefore(const QList<Step> &siblings, const QList<const Step *> &path, const QList<Step> &last)
{
    const Step &step = *path.first();
    const QList<Step> before = siblings.first(&step - siblings.constData());
    if (path.size() == 1 || !step.enabled || step.opacity == 0)
        return before + last;
    const QList<Step> inner = stepsBefore(step.steps, path.mid(1), last);
    if (!step.layer)
        return before + inner;
    return before + QList{Step{.id = step.id, .steps = inner, .layer = step.layer}};
}

} // namespace

Recipe inputOf(const Recipe &recipe, const StepId &id)
{
    const QList<const Step *> path = pathTo(recipe, id);
    return {.steps = path.isEmpty() ? QList<Step>() : stepsBefore(recipe.steps, path, {})};
}

Recipe outputOf(const Recipe &recipe, const Filters &filters, const StepId &id)
{
    const QList<const Step *> path = pathTo(recipe, id);
    Q_ASSERT(!path.isEmpty());
    Step last = *path.last();
    last.enabled = std::ranges::all_of(path, &Step::enabled);
    last.opacity = 1, last.blend = Blend::Normal;
    if (const FilterPtr filter = filters.value(last.filter); !filter || !filter->takesMask)
        last.mask = {};
    return {.steps = stepsBefore(recipe.steps, path, {last})};
}

} // namespace pixkiln
