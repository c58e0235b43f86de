#include "editor/document/document.h"

#include "core/recipe/startingsteps.h"
#include "core/recipe/steptext.h"

namespace pixkiln {

namespace {

/// Whether two steps have the same effect, ignoring their names, their children and whether they are enabled.
bool sameWork(Step a, const Step &b)
{
    a.name = b.name;
    a.enabled = b.enabled;
    a.steps = b.steps;
    return a == b;
}

bool sameProblems(const QHash<StepId, Error> &a, const QHash<StepId, Error> &b)
{
    return a.size() == b.size() && std::all_of(a.keyBegin(), a.keyEnd(), [&](const StepId &step) {
               return a.value(step).message == b.value(step).message;
           });
}

QString titleOf(const PictureSource &source)
{
    return source.file.section(u'/', -1);
}

QString titleOf(const TextSource &source)
{
    return source.text.trimmed().isEmpty() ? Document::tr("Text") : source.text.simplified().left(40);
}

QString titleOf(const ShapeSource &source)
{
    return (nameOf(source.kind) + u' ' + source.label.left(40)).trimmed();
}

StepId stepOrLast(const Recipe &recipe, const StepId &id)
{
    return findStep(recipe, id) ? id : recipe.steps.isEmpty() ? StepId() : recipe.steps.constLast().id;
}

} // namespace

QString nameOf(ShapeSource::Kind kind)
{
    return std::array{Document::tr("Arrow"), Document::tr("Line"),   Document::tr("Box"),  Document::tr("Ellipse"),
                      Document::tr("Pen"),   Document::tr("Marker"), Document::tr("Cover")}
        .at(int(kind));
}

QString nameOf(const Step &step, const Filters &filters)
{
    if (!step.name.isEmpty())
        return step.name;
    if (step.layer)
        return std::visit([](const auto &source) { return titleOf(source); }, step.layer->source);
    const FilterPtr filter = filters.value(step.filter);
    return step.isGroup() ? Document::tr("Group") : filter ? filter->name : step.filter.section(u'/', -1);
}

Document::Document(QObject *parent) : QObject(parent)
{
    connect(&m_assets, &AssetLoader::loaded, this, [this] { refresh(true); });
    connect(&m_assets, &AssetLoader::failed, this, [this](const StepId &id, const Error &error) {
        if (problem(id))
            Q_EMIT stepFailed(id, error);
    });
}

void Document::reset(Image source, History history)
{
    m_assets.reset(source.colorSpace());
    m_failures.clear();
    m_gesture.clear();
    m_source = std::move(source);
    m_history = std::move(history);
    {
        const QSignalBlocker blocker(this);
        showPresent({});
    }
    Q_EMIT sourceChanged();
    Q_EMIT recipeChanged();
    Q_EMIT renderableChanged();
    Q_EMIT currentStepChanged();
    Q_EMIT historyChanged();
    Q_EMIT problemsChanged();
}

void Document::setFilters(Filters filters)
{
    if (filters == m_filters)
        return;
    // Keep the old filters alive, since geometry() points into them until it is recomputed.
    const Filters earlier = std::exchange(m_filters, std::move(filters));
    m_failures.removeIf([&](QHash<StepId, Failure>::iterator failure) {
        return earlier.value(failure->step.filter) != m_filters.value(failure->step.filter);
    });
    m_history.complete(m_filters);
    m_recipe = m_history.present().recipe;
    refresh(true);
    Q_EMIT filtersChanged();
    Q_EMIT currentStepChanged();
}

FilterPtr Document::filterOf(const StepId &id) const
{
    const Step *found = findStep(m_recipe, id);
    return found ? m_filters.value(found->filter) : nullptr;
}

QString Document::stepName(const StepId &id) const
{
    const Step *found = findStep(m_recipe, id);
    return found ? nameOf(*found, m_filters) : QString();
}

const Step &Document::step(const StepId &id) const
{
    const Step *found = findStep(m_recipe, id);
    Q_ASSERT(found);
    return *found;
}

void Document::setCurrentStep(const StepId &id)
{
    if (id == m_current || (id && !hasStep(id)))
        return;
    endGesture();
    m_current = id;
    Q_EMIT currentStepChanged();
}

void Document::setStep(Step step, const QString &label, const QString &gesture)
{
    Recipe recipe = m_recipe;
    Step &replaced = stepOf(recipe, step.id);
    replaced = std::move(step);
    setRecipe(std::move(recipe), m_current, label, gesture);
}

void Document::setValue(const StepId &id, const QString &parameterId, const QJsonValue &value)
{
    const FilterPtr filter = filterOf(id);
    const Parameter *parameter = filter ? filter->parameter(parameterId) : nullptr;
    setValues(id, {{parameterId, value}}, parameter ? parameter->label : parameterId);
}

void Document::setValues(const StepId &id, const QJsonObject &values, const QString &what)
{
    setValuesIn(m_recipe, id, values, what, m_current);
}

void Document::addFirst(const Filter &filter, const QJsonObject &values, const QString &what)
{
    Recipe recipe = m_recipe;
    const int index = startingIndex(recipe, m_filters, filter.role);
    recipe.steps.insert(index, makeStep(filter));
    recipe = withIds(std::move(recipe));
    const StepId id = recipe.steps.at(index).id;
    setValuesIn(std::move(recipe), id, values, what, id);
}

void Document::setValuesIn(Recipe recipe, const StepId &id, const QJsonObject &values, const QString &what,
                           const StepId &current)
{
    Step &changed = stepOf(recipe, id);
    for (auto value = values.begin(); value != values.end(); ++value)
        changed.values.insert(value.key(), *value);
    const QString label = tr("%1: %2").arg(nameOf(changed, m_filters), what);
    setRecipe(std::move(recipe), current, label, id.text() + u'/' + values.keys().join(u'/'));
}

void Document::addSteps(const QList<Step> &steps, const QString &label, const std::optional<StepPlace> &place)
{
    if (steps.isEmpty())
        return;
    const StepPlace at = place.value_or(StepPlace{{}, int(m_recipe.steps.size())});
    Recipe recipe = m_recipe;
    insertSteps(recipe, at, withoutIds(steps));
    recipe = withIds(std::move(recipe));
    const StepId last = stepsIn(recipe, at.group).at(at.index + steps.size() - 1).id;
    setRecipe(std::move(recipe), last, label);
}

void Document::setStepEnabled(const StepId &id, bool enabled)
{
    Step changed = step(id);
    if (enabled) {
        m_failures.remove(id);
        m_assets.forgetErrors(changed, m_filters);
    }
    if (changed.enabled == enabled)
        return refresh();
    changed.enabled = enabled;
    setStep(std::move(changed), (enabled ? tr("Switch on %1") : tr("Switch off %1")).arg(stepName(id)));
}

void Document::setRecipe(Recipe recipe, const StepId &current, const QString &label, const QString &gesture)
{
    if (const Result<> fits = checkTreeLimits(recipe); !fits) {
        Q_EMIT stepFailed({}, fits.error());
        return;
    }
    recipe = completeLeniently(std::move(recipe), m_filters);
    const StepId selected = stepOrLast(recipe, current);
    if (recipe == m_recipe)
        return setCurrentStep(selected);
    if (gesture.isEmpty() || gesture != m_gesture) {
        m_history.add(label, std::move(recipe), selected, m_current);
        m_gesture = gesture;
    } else if (!m_history.amend(std::move(recipe), selected)) {
        endGesture();
    }
    showPresent(selected);
}

void Document::setHistory(History history)
{
    if (history == m_history)
        return;
    endGesture();
    // An undo goes back to the step that was selected when the change was made.
    const History::EntryId undone = history.next();
    const bool isUndo = undone != History::none && history.versionName() == m_history.versionName()
                        && history.position() < m_history.position();
    const StepId current = history.position() == m_history.position() ? m_current
                           : isUndo                                   ? history.entry(undone).currentBefore
                                                                      : history.present().current;
    m_history = std::move(history);
    showPresent(current);
}

void Document::goTo(History::EntryId entry)
{
    if (!m_history.entries().contains(entry))
        return;
    History history = m_history;
    history.goTo(entry);
    setHistory(std::move(history));
}

void Document::undo()
{
    goTo(m_history.previous());
}

void Document::redo()
{
    goTo(m_history.next());
}

RenderRequest Document::request() const
{
    return {.source = m_source,
            .recipe = m_renderable.recipe,
            .filters = m_filters,
            .assets = assets(),
            .fields = m_fields};
}

void Document::setTrial(std::optional<Recipe> recipe)
{
    if (isEmpty() || (!recipe && !m_trial))
        return;
    m_trial = recipe && checkTreeLimits(*recipe) ? std::optional(completeLeniently(std::move(*recipe), m_filters))
                                                 : std::nullopt;
    refresh();
}

std::optional<Error> Document::problem(const StepId &id) const
{
    const auto found = m_renderable.problems.constFind(id);
    return found == m_renderable.problems.cend() ? std::nullopt : std::optional(*found);
}

void Document::markFailed(const Recipe &rendered, const Error &error)
{
    // The step may have been changed or removed since.
    const Step *failed = findStep(rendered, error.step);
    const Step *present = findStep(m_trial ? *m_trial : m_recipe, error.step);
    if (!failed || !present || !sameWork(*present, *failed) || m_failures.contains(error.step) || problem(error.step))
        return;
    m_failures.insert(error.step, {*failed, error});
    refresh();
    if (problem(error.step))
        Q_EMIT stepFailed(error.step, error);
}

/// Makes the recipe of the history's present entry the document's recipe.
void Document::showPresent(const StepId &current)
{
    m_history.complete(m_filters);
    const Recipe before = std::exchange(m_recipe, m_history.present().recipe);
    const StepId currentBefore = std::exchange(m_current, stepOrLast(m_recipe, current));
    const bool otherStep =
        m_current != currentBefore || (m_current && step(m_current).filter != findStep(before, currentBefore)->filter);

    // Emit no signals until every accessor reflects the change.
    const Renderable earlier = m_renderable;
    const bool hadTrial = std::exchange(m_trial, std::nullopt).has_value();
    {
        const QSignalBlocker blocker(this);
        refresh();
    }
    if (m_recipe != before)
        Q_EMIT recipeChanged();
    if (m_renderable.recipe != earlier.recipe)
        Q_EMIT renderableChanged();
    if (hadTrial)
        Q_EMIT trialChanged();
    if (otherStep)
        Q_EMIT currentStepChanged();
    Q_EMIT historyChanged();
    if (!sameProblems(earlier.problems, m_renderable.problems))
        Q_EMIT problemsChanged();
}

void Document::refresh(bool force)
{
    const QList<const Step *> inUse = allSteps(m_recipe) + (m_trial ? allSteps(*m_trial) : QList<const Step *>());
    m_assets.keepFor(inUse, m_filters);
    m_failures.removeIf([&](QHash<StepId, Failure>::iterator failure) {
        return std::ranges::none_of(inUse, [&](const Step *step) { return sameWork(*step, failure->step); });
    });

    const Renderable earlier = std::exchange(m_renderable, renderable(m_recipe));
    const std::optional<Recipe> earlierTrial =
        std::exchange(m_renderableTrial, m_trial ? std::optional(renderable(*m_trial).recipe) : std::nullopt);
    if (force || m_renderable.recipe != earlier.recipe)
        Q_EMIT renderableChanged();
    if (m_renderableTrial != earlierTrial)
        Q_EMIT trialChanged();
    if (!sameProblems(earlier.problems, m_renderable.problems))
        Q_EMIT problemsChanged();
}

Document::Renderable Document::renderable(Recipe recipe)
{
    QHash<StepId, Error> problems;
    const auto leaveOut = [&](Step &step, Error error) {
        error.step = step.id;
        problems.insert(step.id, error);
        step.enabled = false;
    };
    forEachStep(recipe.steps, [&](Step &step) {
        if (std::optional<Error> error = findProblem(step))
            leaveOut(step, std::move(*error));
        else if (step.enabled && !m_assets.load(step, m_filters))
            step.enabled = false;
    });
    while (!isEmpty()) {
        Result<Geometry> geometry = geometryOf(recipe, m_filters, m_source.size(), assets());
        if (geometry)
            return {std::move(recipe), std::move(problems), std::move(*geometry)};
        if (!geometry.error().step)
            break;
        leaveOut(stepOf(recipe, geometry.error().step), geometry.error());
    }
    return {std::move(recipe), std::move(problems), {m_source.size()}};
}

std::optional<Error> Document::findProblem(const Step &step) const
{
    if (!step.isGroup()) {
        const FilterPtr filter = m_filters.value(step.filter);
        if (!filter && isPluginPath(step.filter))
            return Error{Error::Kind::Unsupported,
                         tr("%1 is not loaded. The step keeps its settings until it is.").arg(step.filter)};
        if (!filter) {
            return Error{
                Error::Kind::Unsupported,
                tr("The plugin “%1” is not installed, or is disabled. The step keeps its settings.").arg(step.filter)};
        }
        if (const Result<Step> checked = completeStep(step, *filter); !checked)
            return checked.error();
    }
    if (const auto failure = m_failures.constFind(step.id);
        failure != m_failures.cend() && sameWork(failure->step, step))
        return failure->error;
    return m_assets.error(step, m_filters);
}

} // namespace pixkiln
