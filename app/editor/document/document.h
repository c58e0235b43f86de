#pragma once

#include "core/recipe/geometry.h"
#include "core/request/request.h"

#include <QObject>
#include <QSet>

class QUndoStack;

namespace pixkiln {

class AssetCache;
class TaskQueue;

/// The picture being edited: its pixels, which never change, and the recipe, whose every change can be undone.
///
/// A window keeps one Document for good, and reset() puts another picture in it. Use it from the UI thread only.
class Document : public QObject
{
    Q_OBJECT

public:
    explicit Document(QObject *parent = nullptr);
    ~Document() override;

    /// Starts on `source`, or on nothing if it is null, with an empty history.
    void reset(Image source, Recipe recipe = {});
    bool isEmpty() const { return m_source.isNull(); }
    const Image &source() const { return m_source; }

    void setFilters(Filters filters);
    const Filters &filters() const { return m_filters; }
    /// Null if there is no such step, or its plugin is missing.
    FilterPtr filterOf(int step) const;
    /// The user's name for the step, or else its filter's.
    QString stepName(int step) const;

    /// As the user made it. Steps whose plugin is there hold every value.
    const Recipe &recipe() const { return m_recipe; }
    int stepCount() const { return int(m_recipe.steps.size()); }
    const Step &step(int index) const { return m_recipe.steps.at(index); }

    /// The selected step, whose controls and handles show; -1 for none.
    int currentStep() const { return m_current; }
    void setCurrentStep(int index);

    // Each change is one history entry called `label`. Changes in a row with the same `gesture`, if it is not empty,
    // join one entry until endGesture(): pass something like "amount" during a drag, and end it on release.

    void setStep(int index, Step step, const QString &label, const QString &gesture = {});
    /// Sets one parameter, with a label and a gesture named after it. Follow it with endGesture().
    void setValue(int index, const QString &parameterId, const QJsonValue &value);
    /// Adds `step` before the one at `index`, and makes it current.
    void insertStep(int index, Step step, const QString &label, const QString &gesture = {});
    void removeStep(int index);
    void moveStep(int from, int to);
    /// Switching on a step that has failed tries it again.
    void setStepEnabled(int index, bool enabled);
    void setRecipe(Recipe recipe, int current, const QString &label, const QString &gesture = {});
    void endGesture();
    QUndoStack *history() const { return m_history; }
    /// Changes the recipe without a history entry, for commands that others push on history().
    void restoreRecipe(Recipe recipe);

    /// recipe(), index for index, with the steps that cannot run switched off: those with a problem(), and those whose
    /// files are still being read.
    const Recipe &renderableRecipe() const { return m_renderable; }
    /// The files that renderableRecipe() needs, which are read in the background.
    const Assets &assets() const { return m_assets; }
    bool isLoadingAssets() const { return !m_loading.isEmpty(); }
    /// Of renderableRecipe(), with an entry for each step. It points into filters().
    const Geometry &geometry() const { return m_geometry; }
    /// A request for the whole of renderableRecipe() at full size, in 8 bits.
    RenderRequest request() const;

    /// Why a step cannot run: its plugin or a file is missing, a value is wrong, or it has failed.
    std::optional<Error> problem(int step) const;
    /// Takes note that rendering `rendered` failed because of the step `error.step`. That step stays in the recipe, and
    /// is left out of renderableRecipe() until it is changed or switched on again.
    void markFailed(const Recipe &rendered, const Error &error);

Q_SIGNALS:
    /// After reset(). recipeChanged(), renderableChanged() and currentStepChanged() follow.
    void sourceChanged();
    /// By an edit, an undo or a redo. currentStep() is already right.
    void recipeChanged();
    /// After setFilters(), which may have renamed steps.
    void filtersChanged();
    /// The picture needs rendering again: renderableRecipe(), assets() or filters() changed.
    void renderableChanged();
    /// Another step is current, or the current one has another index.
    void currentStepChanged(int index);
    /// problem() has another answer for some step.
    void problemsChanged();
    /// From markFailed(), and when a step's file cannot be read.
    void stepFailed(int index, const pixkiln::Error &error);

private:
    class Change;
    struct Failure {
        Step step;
        Error error;
    };

    void apply(Recipe recipe, int current);
    Recipe completed(Recipe recipe) const;
    void refresh(bool force = false);
    std::optional<Error> findProblem(const Step &step) const;
    QStringList filesOf(Step step) const;
    void forgetUnused();
    bool loadFiles(const Step &step);

    Image m_source;
    Filters m_filters;
    Recipe m_recipe;
    int m_current = -1;
    QUndoStack *m_history;
    int m_gestureCount = 0;

    Recipe m_renderable;
    Geometry m_geometry;
    QHash<int, Error> m_problems;
    QList<Failure> m_failures;
    Assets m_assets;
    QHash<QString, Error> m_assetErrors;
    QSet<QString> m_loading;
    std::shared_ptr<AssetCache> m_assetCache;
    std::unique_ptr<TaskQueue> m_assetTasks;
};

} // namespace pixkiln
