#pragma once

#include "core/recipe/geometry.h"
#include "core/recipe/steptree.h"
#include "core/request/request.h"
#include "editor/document/assetloader.h"
#include "editor/document/history.h"

namespace pixkiln {

/// The user's name for a step, or else its filter's.
QString nameOf(const Step &step, const Filters &filters);
QString nameOf(ShapeSource::Kind kind);

/// The picture being edited: its pixels, which never change, and its recipe, whose every change can be undone. A window
/// keeps the same Document for its lifetime, and reset() loads another picture into it. Use it from the UI thread only.
class Document : public QObject
{
    Q_OBJECT

public:
    explicit Document(QObject *parent = nullptr);

    /// Loads `source` at the present entry of `history`. A null `source` leaves the document empty.
    void reset(Image source, History history = {});
    bool isEmpty() const { return m_source.isNull(); }
    const Image &source() const { return m_source; }
    /// Sets RenderRequest::fields for the picture of the next reset().
    void setFields(QMap<QString, QString> fields) { m_fields = std::move(fields); }
    const QMap<QString, QString> &fields() const { return m_fields; }

    void setFilters(Filters filters);
    const Filters &filters() const { return m_filters; }
    /// Null if there is no such step, it is a group, or its plugin is missing.
    FilterPtr filterOf(const StepId &id) const;
    /// Whether the step exists and is either a group or a step whose plugin is loaded.
    bool hasControls(const StepId &id) const { return filterOf(id) || (hasStep(id) && step(id).isGroup()); }
    /// Empty if there is no such step.
    QString stepName(const StepId &id) const;

    /// The recipe as the user made it. Every step has an id, and steps whose plugin is loaded have all their values.
    const Recipe &recipe() const { return m_recipe; }
    bool hasStep(const StepId &id) const { return findStep(m_recipe, id) != nullptr; }
    const Step &step(const StepId &id) const;

    /// The selected step, whose controls and handles show; null for none.
    const StepId &currentStep() const { return m_current; }
    void setCurrentStep(const StepId &id);

    // Each change adds one history entry called `label`. Consecutive changes with the same non-empty `gesture` are
    // merged into one entry until endGesture(). For example, pass "amount" during a drag, and call endGesture() on
    // release.

    /// Replaces the step that has the id of `step`.
    void setStep(Step step, const QString &label, const QString &gesture = {});
    /// Sets one parameter, with a label and a gesture named after it. Follow it with endGesture().
    void setValue(const StepId &id, const QString &parameterId, const QJsonValue &value);
    /// Sets some parameters of a step, as setValue() does for one. `what` names the change in the history.
    void setValues(const StepId &id, const QJsonObject &values, const QString &what);
    /// Puts a step of `filter` in front of all others but those that develop and retouch, with `values` and otherwise
    /// the defaults, and makes it current. Setting the same parameters again before endGesture() joins the same history
    /// entry.
    void addFirst(const Filter &filter, const QJsonObject &values, const QString &what);
    /// Adds copies of `steps` with new ids, at the end if there is no `place`. The last of them becomes current.
    void addSteps(const QList<Step> &steps, const QString &label, const std::optional<StepPlace> &place = {});
    /// Enabling a step that has failed retries it.
    void setStepEnabled(const StepId &id, bool enabled);
    /// If `current` is not in `recipe`, its last step becomes current.
    void setRecipe(Recipe recipe, const StepId &current, const QString &label, const QString &gesture = {});
    void endGesture() { m_gesture.clear(); }

    const History &history() const { return m_history; }
    /// Replaces the history with a modified copy of history(), for example to go to another entry or version.
    void setHistory(History history);
    void goTo(History::EntryId entry);
    void undo();
    void redo();

    /// recipe() with the steps that cannot run switched off: those with a problem(), and those whose files are still
    /// being read.
    const Recipe &renderableRecipe() const { return m_renderable.recipe; }
    /// The files that renderableRecipe() needs, which are read in the background.
    const Assets &assets() const { return m_assets.assets(); }
    bool isLoadingAssets() const { return m_assets.isBusy(); }
    /// The geometry of renderableRecipe(), with an entry for each step. It points into filters().
    const Geometry &geometry() const { return m_renderable.geometry; }
    /// A request for the whole of renderableRecipe() at full size, in 8 bits.
    RenderRequest request() const;

    /// Sets a temporary recipe for the canvas to show, for example while the pointer hovers over a look. It does not
    /// change the edit, and any change to the edit clears it. Meanwhile, the canvas is labeled with the recipe's name.
    void setTrial(std::optional<Recipe> recipe);
    /// The trial recipe, with the steps that cannot run switched off.
    const std::optional<Recipe> &renderableTrial() const { return m_renderableTrial; }

    /// Why a step cannot run: its plugin or a file is missing, a value is wrong, or it has failed.
    std::optional<Error> problem(const StepId &id) const;
    /// Whether the step is switched on, and has no problem().
    bool isOn(const StepId &id) const { return step(id).enabled && !problem(id); }
    /// Records that rendering `rendered` failed because of the step `error.step`. That step stays in the recipe, but is
    /// switched off in renderableRecipe() until it is changed or enabled again.
    void markFailed(const Recipe &rendered, const Error &error);

Q_SIGNALS:
    /// Emitted by reset(), followed by all the signals below down to problemsChanged().
    void sourceChanged();
    /// Emitted after an edit, an undo or a redo. currentStep() is already up to date.
    void recipeChanged();
    /// The picture needs rendering again: renderableRecipe(), assets() or filters() changed.
    void renderableChanged();
    /// Another step is current, or the current one has another filter.
    void currentStepChanged();
    void historyChanged();
    /// The result of problem() changed for some step.
    void problemsChanged();
    /// After setFilters(), which may have renamed steps.
    void filtersChanged();
    void trialChanged();
    /// Emitted by markFailed(), and when a step's file cannot be read. Also emitted with a null step when a change is
    /// refused.
    void stepFailed(const pixkiln::StepId &step, const pixkiln::Error &error);

private:
    struct Failure {
        Step step;
        Error error;
    };
    struct Renderable {
        Recipe recipe;
        QHash<StepId, Error> problems;
        Geometry geometry;
    };

    void setValuesIn(Recipe recipe, const StepId &id, const QJsonObject &values, const QString &what,
                     const StepId &current);
    void showPresent(const StepId &current);
    void refresh(bool force = false);
    Renderable renderable(Recipe recipe);
    std::optional<Error> findProblem(const Step &step) const;

    Image m_source;
    QMap<QString, QString> m_fields;
    Filters m_filters;
    History m_history;
    Recipe m_recipe;
    StepId m_current;
    QString m_gesture; ///< The gesture of the present entry, while it can still be amended.
    std::optional<Recipe> m_trial;

    Renderable m_renderable;
    std::optional<Recipe> m_renderableTrial;
    QHash<StepId, Failure> m_failures;
    AssetLoader m_assets;
};

} // namespace pixkiln
