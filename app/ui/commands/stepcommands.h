#pragma once

#include "core/recipe/recipe.h"
#include "ui/commands/commands.h"

class QMenu;

namespace pixkiln {

class EditCommands;

/// Commands for the current step, or for the selected steps.
class StepCommands : public Commands
{
    Q_OBJECT

public:
    StepCommands(const CommandContext &context, EditCommands *edit);

    QAction *const adjust = make("adjust", tr("Ad&just light and color"), "Ctrl+L", "sliders");
    QAction *const develop = make("develop", tr("De&velop the raw file"), "Ctrl+Shift+L");
    QAction *const toggle = make("toggleStep", tr("Switch on or &off"), "Ctrl+T");
    QAction *const rename = make("renameStep", tr("Re&name"), "F2");
    QAction *const duplicate = make("duplicateStep", tr("D&uplicate"), "Ctrl+D", "duplicate");
    QAction *const reset = make("resetStep", tr("&Reset"), "Ctrl+R", "reset");
    QAction *const remove = make("deleteStep", tr("&Delete"), "Del", "delete");
    QAction *const moveUp = make("moveStepUp", tr("Move u&p"), "Ctrl+Shift+Up");
    QAction *const moveDown = make("moveStepDown", tr("Move do&wn"), "Ctrl+Shift+Down");
    QAction *const moveIn = make("moveStepIn", tr("Move &into the group above"), "Ctrl+Shift+Right");
    QAction *const moveOut = make("moveStepOut", tr("Move ou&t of the group"), "Ctrl+Shift+Left");
    QAction *const group = make("groupSteps", tr("&Group"), "Ctrl+G", "folder");
    QAction *const ungroup = make("ungroupSteps", tr("Ungroup"), "Ctrl+Shift+G");
    QAction *const copyMask = make("copyMask", tr("&Copy the mask"), "Ctrl+Alt+C");
    QAction *const pasteMask = make("pasteMask", tr("Paste the &mask"), "Ctrl+Alt+V");
    QAction *const selectPrevious = make("previousStep", tr("Select the step &above"), "Alt+Up");
    QAction *const selectNext = make("nextStep", tr("Select the step &below"), "Alt+Down");
    QAction *const savePreset = make("saveStepPreset", tr("&Save as a preset…"));

    /// A menu of all these commands, with the presets of the current step's filter.
    QMenu *menu() const { return m_menu; }
    /// The steps that are selected in the list. Group and Delete act on them if they include the current step.
    void setSelection(const QList<StepId> &steps) { m_selection = steps; }

private:
    QList<StepId> targets() const;
    StepId neighbor(int offset) const;
    void addTreeCommands();
    void addMaskCommands();
    void follow();
    void listPresets();

    QMenu *m_menu;
    QMenu *m_presets;
    QList<StepId> m_selection;
    Mask m_copiedMask;
};

} // namespace pixkiln
