#include "ui/commands/stepcommands.h"

#include "core/recipe/startingsteps.h"
#include "editor/document/stepedits.h"
#include "editor/workspace.h"
#include "ui/commands/editcommands.h"
#include "ui/panels/messagebar.h"
#include "ui/theme/widgets.h"

#include <QMenu>

namespace pixkiln {

StepCommands::StepCommands(const CommandContext &context, EditCommands *edit)
    : Commands(context), m_menu(named(new QMenu(tr("&Step"), window), "stepMenu", tr("Step"))),
      m_presets(named(new QMenu(tr("Use a pr&eset"), window), "stepPresetMenu", tr("Presets of the step")))
{
    Document *document = workspace->document();
    const auto onStep = [this, document](QAction *action, auto run) {
        on(action, [document, run] { run(Step(document->step(document->currentStep()))); });
    };
    onStep(toggle, [document](const Step &step) { document->setStepEnabled(step.id, !document->isOn(step.id)); });
    onStep(duplicate, [document](const Step &step) {
        StepPlace place = placeOf(document->recipe(), step.id);
        ++place.index;
        document->addSteps({step}, tr("Duplicate %1").arg(document->stepName(step.id)), place);
    });
    onStep(reset, [document](const Step &step) {
        Step fresh =
            step.isGroup() ? Step{.steps = step.steps, .layer = step.layer} : makeStep(*document->filterOf(step.id));
        fresh.id = step.id;
        fresh.name = step.name;
        document->setStep(fresh, tr("Reset %1").arg(document->stepName(step.id)));
    });
    onStep(savePreset, [document, edit](const Step &step) { edit->saveAsPreset({step}, document->stepName(step.id)); });
    needPicture({adjust});
    // With no current step, the panel's controls show. So they do if the edit has no step for the whole picture yet.
    on(adjust, [document] {
        const Step *step = startingStep(document->recipe(), document->filters(), Filter::Role::Adjust);
        document->setCurrentStep(step ? step->id : StepId());
    });
    on(develop, [this, document] {
        if (const Step *step = startingStep(document->recipe(), document->filters(), Filter::Role::Develop))
            document->setCurrentStep(step->id);
        else if (const FilterPtr filter = filterFor(Filter::Role::Develop, document->filters()))
            document->addSteps({makeStep(*filter)}, develop->iconText(), StepPlace());
    });
    develop->setEnabled(false);
    connect(document, &Document::sourceChanged, this,
            [this, document] { develop->setEnabled(document->source().capture().kind == Capture::Kind::Sensor); });
    on(remove, [this, document] { removeSteps(*document, targets()); });
    on(selectPrevious, [this, document] { document->setCurrentStep(neighbor(-1)); });
    on(selectNext, [this, document] { document->setCurrentStep(neighbor(1)); });
    addTreeCommands();
    addMaskCommands();
    // Delete also removes the points of curves and gradients, so it acts on a step only in the list of steps.
    remove->setShortcutContext(Qt::WidgetShortcut);

    m_menu->addActions({adjust, develop});
    m_menu->addSeparator();
    m_menu->addActions({toggle, rename, duplicate, reset, remove});
    m_menu->addSeparator();
    m_menu->addActions({group, ungroup});
    m_menu->addSeparator();
    m_menu->addActions({copyMask, pasteMask});
    m_menu->addSeparator();
    m_menu->addActions({moveUp, moveDown, moveIn, moveOut, selectPrevious, selectNext});
    m_menu->addSeparator();
    m_menu->addAction(savePreset);
    m_menu->addMenu(m_presets);

    connect(m_menu, &QMenu::aboutToShow, this, &StepCommands::listPresets);
    connect(document, &Document::recipeChanged, this, &StepCommands::follow);
    connect(document, &Document::currentStepChanged, this, &StepCommands::follow);
    follow();
}

QList<StepId> StepCommands::targets() const
{
    const StepId &current = workspace->document()->currentStep();
    return m_selection.contains(current) ? m_selection : QList{current};
}

/// The step that is `offset` rows from the current one; null if there is none.
StepId StepCommands::neighbor(int offset) const
{
    const Document &document = *workspace->document();
    return stepAt(document.recipe(), stepIndex(document.recipe(), document.currentStep()) + offset);
}

void StepCommands::addTreeCommands()
{
    Document *document = workspace->document();
    for (const auto &[action, direction] : {std::pair(moveUp, Direction::Up), std::pair(moveDown, Direction::Down),
                                            std::pair(moveIn, Direction::In), std::pair(moveOut, Direction::Out)}) {
        const auto place = [document, direction = direction] {
            return placeToward(document->recipe(), document->currentStep(), direction);
        };
        const auto enable = [action = action, place] { action->setEnabled(place().has_value()); };
        on(action, [document, place] {
            if (const std::optional<StepPlace> target = place())
                moveSteps(*document, {document->currentStep()}, *target);
        });
        connect(document, &Document::recipeChanged, this, enable);
        connect(document, &Document::currentStepChanged, this, enable);
        enable();
    }
    on(group, [this, document] { groupSteps(*document, targets()); });
    on(ungroup, [this, document] {
        const QString name = document->stepName(document->currentStep());
        if (!pixkiln::ungroup(*document, StepId(document->currentStep()))) {
            messages->post({Message::Level::Notice, "edits",
                            tr("The amount, mode and mask of “%1” went with the group, so its steps now apply in full. "
                               "Undo brings them back.")
                                .arg(name)});
        }
    });
}

void StepCommands::addMaskCommands()
{
    Document *document = workspace->document();
    on(copyMask, [this, document] {
        m_copiedMask = document->step(document->currentStep()).mask;
        follow();
        messages->post(
            {Message::Level::Success, "edits",
             tr("The mask is copied. Select a step of this picture or another, then choose Paste the mask.")});
    });
    on(pasteMask, [this, document] {
        Step step = document->step(document->currentStep());
        step.mask = m_copiedMask;
        messages->withdraw("edits");
        document->setStep(step, tr("%1: Paste mask").arg(document->stepName(step.id)));
    });
}

void StepCommands::follow()
{
    const Document &document = *workspace->document();
    const Step *current = findStep(document.recipe(), document.currentStep());
    for (QAction *action : {toggle, rename, duplicate, remove, savePreset, group})
        action->setEnabled(current);
    reset->setEnabled(document.hasControls(document.currentStep()));
    ungroup->setEnabled(current && current->isGroup() && !current->layer);
    copyMask->setEnabled(current && !current->mask.isEmpty());
    pasteMask->setEnabled(reset->isEnabled() && !m_copiedMask.isEmpty());
    selectPrevious->setEnabled(bool(neighbor(-1)));
    selectNext->setEnabled(bool(neighbor(1)));
}

void StepCommands::listPresets()
{
    Document *document = workspace->document();
    const StepId current = document->currentStep();
    m_presets->clear();
    for (const Preset &preset : workspace->presets()->all()) {
        const Recipe &recipe = preset.recipe;
        if (!document->filterOf(current) || recipe.steps.size() != 1
            || recipe.steps.first().filter != document->step(current).filter)
            continue;
        const auto use = [document, current, recipe] {
            Step step = recipe.steps.first();
            step.id = current;
            step.name = document->step(current).name;
            if (step.mask.isEmpty())
                step.mask = document->step(current).mask;
            document->setStep(step, tr("Use %1").arg(recipe.name));
        };
        m_presets->addAction(plainMenuText(recipe.name), this, use)->setObjectName("preset." + recipe.name);
    }
    m_presets->menuAction()->setEnabled(!m_presets->isEmpty());
}

} // namespace pixkiln
