#pragma once

#include "core/recipe/recipe.h"
#include "editor/base/taskqueue.h"
#include "editor/windowundo.h"
#include "ui/commands/commands.h"

namespace pixkiln {

struct FilterListEntry;

/// Commands for the edit as a whole: history, copying it to other pictures, presets and recipe files.
class EditCommands : public Commands
{
    Q_OBJECT

public:
    explicit EditCommands(const CommandContext &context);

    QAction *const undo = make("undo", tr("&Undo"), "Ctrl+Z", "undo");
    QAction *const redo = make("redo", tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y", "redo");
    QAction *const copyEdits = make("copyEdits", tr("Copy &edits"), "Ctrl+Shift+C", "duplicate");
    QAction *const pasteEdits = make("pasteEdits", tr("Paste e&dits…"), "Ctrl+Shift+V", "paste");
    QAction *const savePreset = make("savePreset", tr("Save all steps as a pre&set…"), {}, "preset");
    QAction *const applyRecipe = make("applyRecipe", tr("Add steps from a rec&ipe…"));
    QAction *const saveRecipe = make("saveRecipe", tr("Save &as a recipe…"));
    QAction *const revert = make("revert", tr("Re&move all steps"));

    /// Adds a filter, look or preset at the end of the stack. Unless `onTop`, a look replaces the one that was just
    /// tried (see m_tried).
    void add(const FilterListEntry &entry, bool onTop);
    /// Shows on the canvas the result that add() would give for a look or preset. Any other entry, or null, ends the
    /// preview.
    void preview(const FilterListEntry *entry);
    /// The steps that the next look would replace.
    QList<StepId> triedLook() const;
    void addRecipeFile(const QString &path);
    /// Asks for a name, and saves `steps` under it.
    void saveAsPreset(const QList<Step> &steps, const QString &suggestedName);
    void deletePreset(const QString &name);

private:
    void importLook(const QString &path);
    void append(const QList<Step> &steps, const QString &name, bool replacesTried = false);
    Recipe withAppended(const QList<Step> &steps, bool replacesTried) const;
    QStringList pasteTargets() const;
    void copy(const QString &path, const Recipe &recipe);
    void paste();
    void saveRecipeFile();
    void follow();

    WindowUndo m_undo{workspace};
    TaskQueue m_reads;
    QList<Step> m_copied;
    QString m_copiedFrom;
    /// The steps of the look or preset that was added last. It counts as "just tried" as long as they are still the
    /// last steps, and nothing but their opacities has changed.
    QList<Step> m_tried;
};

} // namespace pixkiln
