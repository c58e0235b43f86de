#pragma once

#include "ui/commands/commands.h"

class QMenu;

namespace pixkiln {

class EditCommands;

/// What acts on the current step.
class StepCommands : public Commands
{
    Q_OBJECT

public:
    StepCommands(const CommandContext &context, EditCommands *edit);

    QAction *const toggle = make("toggleStep", tr("Switch on or &off"), "Ctrl+T");
    QAction *const rename = make("renameStep", tr("Re&name"), "F2");
    QAction *const duplicate = make("duplicateStep", tr("D&uplicate"), "Ctrl+D", "duplicate");
    QAction *const reset = make("resetStep", tr("&Reset"), "Ctrl+R", "reset");
    QAction *const remove = make("deleteStep", tr("&Delete"), "Del", "delete");
    QAction *const moveUp = make("moveStepUp", tr("Move u&p"), "Ctrl+Shift+Up");
    QAction *const moveDown = make("moveStepDown", tr("Move do&wn"), "Ctrl+Shift+Down");
    QAction *const selectPrevious = make("previousStep", tr("Select the step &above"), "Alt+Up");
    QAction *const selectNext = make("nextStep", tr("Select the step &below"), "Alt+Down");
    QAction *const savePreset = make("saveStepPreset", tr("&Save as a preset…"));

    /// All of them, with the presets of the current step's filter.
    QMenu *menu() const { return m_menu; }

private:
    void follow();
    void listPresets();

    QMenu *m_menu;
    QMenu *m_presets;
};

} // namespace pixkiln
