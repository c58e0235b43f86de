#include "editor/document/document.h"

#include "core/base/limits.h"
#include "core/recipe/steptext.h"
#include "editor/base/taskqueue.h"
#include "formats/assetcache.h"

#include <QUndoStack>

namespace pixkiln {

namespace {

/// Whether two steps do the same, whatever they are called and whether or not they are on.
bool sameWork(Step a, const Step &b)
{
    a.name = b.name;
    a.enabled = b.enabled;
    return a == b;
}

bool sameProblems(const QHash<int, Error> &a, const QHash<int, Error> &b)
{
    return a.size() == b.size() && std::all_of(a.keyBegin(), a.keyEnd(), [&](int step) {
               return a.value(step).message == b.value(step).message;
           });
}

} // namespace

/// One history entry: the recipe before it and after it.
class Document::Change : public QUndoCommand
{
public:
    Change(Document &document, Recipe recipe, int current, const QString &label, QString gesture)
        : QUndoCommand(label),
          m_document(document), m_before{document.m_recipe, document.m_current}, m_after{std::move(recipe), current},
          m_gesture(std::move(gesture)), m_gestureCount(document.m_gestureCount)
    {
    }

    void undo() override { m_document.apply(m_before.recipe, m_before.current); }
    void redo() override { m_document.apply(m_after.recipe, m_after.current); }
    int id() const override { return m_gesture.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand *other) override
    {
        const auto &next = *static_cast<const Change *>(other);
        if (next.m_gesture != m_gesture || next.m_gestureCount != m_gestureCount)
            return false;
        m_after = next.m_after;
        setObsolete(m_after.recipe == m_before.recipe);
        return true;
    }

private:
    struct State {
        Recipe recipe;
        int current;
    };

    Document &m_document;
    State m_before, m_after;
    QString m_gesture;
    int m_gestureCount;
};

Document::Document(QObject *parent)
    : QObject(parent), m_history(new QUndoStack(this)), m_assetCache(std::make_shared<AssetCache>()),
      m_assetTasks(std::make_unique<TaskQueue>())
{
}

Document::~Document() = default;

void Document::reset(Image source, Recipe recipe)
{
    m_assetTasks->cancel();
    m_loading.clear();
    m_assets.clear();
    m_assetErrors.clear();
    m_failures.clear();
    m_source = std::move(source);
    m_recipe = completed(std::move(recipe));
    m_current = stepCount() - 1;
    {
        const QSignalBlocker blocker(this);
        refresh();
    }
    m_history->clear();

    Q_EMIT sourceChanged();
    Q_EMIT recipeChanged();
    Q_EMIT renderableChanged();
    Q_EMIT currentStepChanged(m_current);
    Q_EMIT problemsChanged();
}

void Document::setFilters(Filters filters)
{
    if (filters == m_filters)
        return;
    // geometry() points into these until it has been worked out anew.
    const Filters earlier = std::exchange(m_filters, std::move(filters));
    m_failures.removeIf([&](const Failure &failure) {
        return earlier.value(failure.step.filter) != m_filters.value(failure.step.filter);
    });
    m_recipe = completed(m_recipe);
    refresh(true);
    Q_EMIT filtersChanged();
    Q_EMIT currentStepChanged(m_current);
}

FilterPtr Document::filterOf(int step) const
{
    return step >= 0 && step < stepCount() ? m_filters.value(this->step(step).filter) : nullptr;
}

QString Document::stepName(int step) const
{
    if (step < 0 || step >= stepCount())
        return {};
    if (!this->step(step).name.isEmpty())
        return this->step(step).name;
    const FilterPtr filter = filterOf(step);
    return filter ? filter->name : this->step(step).filter.section(u'/', -1);
}

void Document::setCurrentStep(int index)
{
    index = std::clamp(index, -1, stepCount() - 1);
    if (index == m_current)
        return;
    endGesture();
    m_current = index;
    Q_EMIT currentStepChanged(index);
}

void Document::setStep(int index, Step step, const QString &label, const QString &gesture)
{
    Recipe recipe = m_recipe;
    recipe.steps[index] = std::move(step);
    setRecipe(std::move(recipe), m_current, label, gesture);
}

void Document::setValue(int index, const QString &parameterId, const QJsonValue &value)
{
    Step changed = step(index);
    changed.values.insert(parameterId, value);
    const FilterPtr filter = filterOf(index);
    const Parameter *parameter = filter ? filter->parameter(parameterId) : nullptr;
    setStep(index, std::move(changed), tr("%1: %2").arg(stepName(index), parameter ? parameter->label : parameterId),
            QString::number(index) + u'/' + parameterId);
}

void Document::insertStep(int index, Step step, const QString &label, const QString &gesture)
{
    Recipe recipe = m_recipe;
    recipe.steps.insert(index, std::move(step));
    setRecipe(std::move(recipe), index, label, gesture);
}

void Document::removeStep(int index)
{
    Recipe recipe = m_recipe;
    recipe.steps.removeAt(index);
    const int current = m_current > index ? m_current - 1 : m_current;
    setRecipe(std::move(recipe), current, tr("Delete %1").arg(stepName(index)));
}

void Document::moveStep(int from, int to)
{
    Recipe recipe = m_recipe;
    recipe.steps.move(from, to);
    setRecipe(std::move(recipe), to, tr("Move %1").arg(stepName(from)));
}

void Document::setStepEnabled(int index, bool enabled)
{
    Step changed = step(index);
    if (enabled) {
        m_failures.removeIf([&](const Failure &failure) { return sameWork(failure.step, changed); });
        for (const QString &path : filesOf(changed))
            m_assetErrors.remove(path);
    }
    if (changed.enabled == enabled)
        return refresh();
    changed.enabled = enabled;
    setStep(index, std::move(changed), (enabled ? tr("Switch on %1") : tr("Switch off %1")).arg(stepName(index)));
}

void Document::setRecipe(Recipe recipe, int current, const QString &label, const QString &gesture)
{
    if (recipe.steps.size() > limits::steps) {
        Q_EMIT stepFailed(-1, {Error::Kind::Limit, tr("an edit can have at most %1 steps").arg(limits::steps)});
        return;
    }
    recipe = completed(std::move(recipe));
    if (recipe == m_recipe)
        return setCurrentStep(current);
    m_history->push(new Change(*this, std::move(recipe), current, label, gesture));
}

void Document::endGesture()
{
    ++m_gestureCount;
}

void Document::restoreRecipe(Recipe recipe)
{
    const int last = int(recipe.steps.size()) - 1;
    apply(completed(std::move(recipe)), last);
}

RenderRequest Document::request() const
{
    return {.source = m_source, .recipe = m_renderable, .filters = m_filters, .assets = m_assets};
}

std::optional<Error> Document::problem(int step) const
{
    const auto found = m_problems.constFind(step);
    return found == m_problems.cend() ? std::nullopt : std::optional(*found);
}

void Document::markFailed(const Recipe &rendered, const Error &error)
{
    if (error.step < 0 || error.step >= rendered.steps.size())
        return;
    // The recipe may have changed since, so the step is found by its content rather than by its index.
    const Step failed = rendered.steps.at(error.step);
    const auto found =
        std::ranges::find_if(std::as_const(m_recipe.steps), [&](const Step &step) { return sameWork(step, failed); });
    if (found == m_recipe.steps.cend())
        return;
    const int index = int(found - m_recipe.steps.cbegin());
    if (m_problems.contains(index))
        return;
    m_failures.append({failed, error});
    refresh();
    Q_EMIT stepFailed(index, error);
}

void Document::apply(Recipe recipe, int current)
{
    current = std::clamp(current, -1, int(recipe.steps.size()) - 1);
    const bool otherStep = current != m_current || recipe.steps.size() != m_recipe.steps.size()
                           || (current >= 0 && recipe.steps.at(current).filter != step(current).filter);
    m_recipe = std::move(recipe);
    m_current = current;

    // Nobody hears of the change until every accessor agrees with it.
    const Recipe renderable = m_renderable;
    const QHash<int, Error> problems = m_problems;
    {
        const QSignalBlocker blocker(this);
        refresh();
    }
    Q_EMIT recipeChanged();
    if (m_renderable != renderable)
        Q_EMIT renderableChanged();
    if (otherStep)
        Q_EMIT currentStepChanged(m_current);
    if (!sameProblems(problems, m_problems))
        Q_EMIT problemsChanged();
}

Recipe Document::completed(Recipe recipe) const
{
    for (Step &step : recipe.steps) {
        if (const FilterPtr filter = m_filters.value(step.filter))
            step = completeStep(step, *filter).value_or(step);
    }
    return recipe;
}

void Document::refresh(bool force)
{
    forgetUnused();
    Recipe renderable = m_recipe;
    QHash<int, Error> problems;
    const auto leaveOut = [&](int index, Error error) {
        error.step = index;
        problems.insert(index, error);
        renderable.steps[index].enabled = false;
    };
    for (int i = 0; i < stepCount(); ++i) {
        if (std::optional<Error> error = findProblem(step(i)))
            leaveOut(i, std::move(*error));
        else if (step(i).enabled && !loadFiles(step(i)))
            renderable.steps[i].enabled = false;
    }

    m_geometry = {};
    while (!isEmpty()) {
        Result<Geometry> geometry = geometryOf(renderable, m_filters, m_source.size(), m_assets);
        if (geometry) {
            m_geometry = std::move(*geometry);
            break;
        }
        const int blamed = geometry.error().step;
        if (blamed < 0 || !renderable.steps.at(blamed).enabled) {
            m_geometry = {m_source.size(), {}, QList<StepGeometry>(stepCount(), {m_source.size(), m_source.size()})};
            break;
        }
        leaveOut(blamed, geometry.error());
    }

    const bool otherPicture = force || renderable != m_renderable;
    const bool otherProblems = !sameProblems(problems, m_problems);
    m_renderable = std::move(renderable);
    m_problems = std::move(problems);
    if (otherPicture)
        Q_EMIT renderableChanged();
    if (otherProblems)
        Q_EMIT problemsChanged();
}

std::optional<Error> Document::findProblem(const Step &step) const
{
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
    for (const Failure &failure : m_failures) {
        if (sameWork(failure.step, step))
            return failure.error;
    }
    for (const QString &path : filesOf(step)) {
        if (m_assetErrors.contains(path))
            return m_assetErrors.value(path);
    }
    return std::nullopt;
}

QStringList Document::filesOf(Step step) const
{
    QStringList paths;
    if (!m_filters.contains(step.filter))
        return paths;
    step.enabled = true;
    for (const FileUse &use : filesUsed({.steps = {std::move(step)}}, m_filters))
        paths.append(use.path);
    return paths;
}

void Document::forgetUnused()
{
    m_failures.removeIf([&](const Failure &failure) {
        return std::ranges::none_of(std::as_const(m_recipe.steps),
                                    [&](const Step &step) { return sameWork(step, failure.step); });
    });
    if (m_assets.isEmpty() && m_assetErrors.isEmpty())
        return;
    QStringList used;
    for (const Step &step : std::as_const(m_recipe.steps))
        used += filesOf(step);
    m_assets.removeIf([&](Assets::iterator asset) { return !used.contains(asset.key()); });
    m_assetErrors.removeIf([&](QHash<QString, Error>::iterator error) { return !used.contains(error.key()); });
}

/// Whether the files of `step` are in memory. Starts reading those that are not.
bool Document::loadFiles(const Step &step)
{
    QStringList absent = filesOf(step);
    absent.removeIf([&](const QString &path) { return m_assets.contains(path); });
    if (absent.isEmpty())
        return true;
    if (std::ranges::all_of(absent, [&](const QString &path) { return m_loading.contains(path); }))
        return false;

    m_loading.unite({absent.cbegin(), absent.cend()});
    m_assetTasks->run([cache = m_assetCache, step, filters = m_filters, space = m_source.colorSpace()](
                          const std::stop_token &) { return cache->load({.steps = {step}}, filters, space); },
                      [this, absent](const Result<Assets> &assets) {
                          for (const QString &path : absent) {
                              m_loading.remove(path);
                              if (assets)
                                  m_assets.insert(path, assets->value(path));
                              else
                                  m_assetErrors.insert(path, assets.error());
                          }
                          refresh(true);
                          for (int i = 0; !assets && i < stepCount(); ++i) {
                              if (filesOf(this->step(i)).contains(absent.first()))
                                  Q_EMIT stepFailed(i, assets.error());
                          }
                      });
    return false;
}

} // namespace pixkiln
