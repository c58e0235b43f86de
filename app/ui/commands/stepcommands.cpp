#include "ui/commands/stepcommands.h"

#include "editor/workspace.h"
#include "ui/commands/editcommands.h"
#include "ui/theme/widgets.h"

#include <QMenu>

namespace pixkiln {

StepCommands::StepCommands(const CommandContext &context, EditCommands *edit)
    : Commands(context), m_menu(named(new QMenu(tr("&Step"), window), "stepMenu", tr("Step"))),
      m_presets(named(new QMenu(tr("Use a pr&eset"), window), "stepPresetMenu", tr("Presets of the step")))
{
    Document *document = workspace->document();
    const auto onStep = [this, document](QAction *action, auto run) {
        on(action, [document, run] { run(document->currentStep()); });
    };
    onStep(toggle,
           [document](int i) { document->setStepEnabled(i, !document->step(i).enabled || document->problem(i)); });
    onStep(duplicate, [document](int i) {
        document->insertStep(i + 1, document->step(i), tr("Duplicate %1").arg(document->stepName(i)));
    });
    onStep(reset, [document](int i) {
        Step step = makeStep(*document->filterOf(i));
        step.name = document->step(i).name;
        document->setStep(i, step, tr("Reset %1").arg(document->stepName(i)));
    });
    onStep(remove, [document](int i) { document->removeStep(i); });
    onStep(moveUp, [document](int i) { document->moveStep(i, i - 1); });
    onStep(moveDown, [document](int i) { document->moveStep(i, i + 1); });
    onStep(selectPrevious, [document](int i) { document->setCurrentStep(i - 1); });
    onStep(selectNext, [document](int i) { document->setCurrentStep(i + 1); });
    onStep(savePreset, [document, edit](int i) { edit->saveAsPreset({document->step(i)}, document->stepName(i)); });
    // Delete also removes the points of curves and gradients, so it acts on a step only in the list of steps.
    remove->setShortcutContext(Qt::WidgetShortcut);

    m_menu->addActions({toggle, rename, duplicate, reset, remove});
    m_menu->addSeparator();
    m_menu->addActions({moveUp, moveDown, selectPrevious, selectNext});
    m_menu->addSeparator();
    m_menu->addAction(savePreset);
    m_menu->addMenu(m_presets);

    connect(m_menu, &QMenu::aboutToShow, this, &StepCommands::listPresets);
    connect(document, &Document::currentStepChanged, this, &StepCommands::follow);
    follow();
}

void StepCommands::follow()
{
    const Document &document = *workspace->document();
    const int current = document.currentStep();
    for (QAction *action : {toggle, rename, duplicate, remove, savePreset})
        action->setEnabled(current >= 0);
    reset->setEnabled(document.filterOf(current) != nullptr);
    moveUp->setEnabled(current > 0);
    selectPrevious->setEnabled(current > 0);
    selectNext->setEnabled(current + 1 < document.stepCount());
    moveDown->setEnabled(current >= 0 && selectNext->isEnabled());
}

void StepCommands::listPresets()
{
    Document *document = workspace->document();
    const int current = document->currentStep();
    m_presets->clear();
    for (const Preset &preset : workspace->presets()->all()) {
        const Recipe &recipe = preset.recipe;
        if (current < 0 || recipe.steps.size() != 1 || recipe.steps.first().filter != document->step(current).filter)
            continue;
        const auto use = [document, current, recipe] {
            Step step = recipe.steps.first();
            step.name = document->step(current).name;
            if (step.mask.isEmpty())
                step.mask = document->step(current).mask;
            document->setStep(current, step, tr("Use %1").arg(recipe.name));
        };
        m_presets->addAction(plainMenuText(recipe.name), this, use)->setObjectName("preset." + recipe.name);
    }
    m_presets->menuAction()->setEnabled(!m_presets->isEmpty());
}

} // namespace pixkiln
