#include "ui/commands/editcommands.h"

#include "editor/plugins/filterlistentry.h"
#include "editor/workspace.h"
#include "formats/lightroom.h"
#include "formats/recipefile.h"
#include "ui/canvas/canvas.h"
#include "ui/canvas/tools/canvastools.h"
#include "ui/dialogs/pasteeditsdialog.h"
#include "ui/panels/messagebar.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QDir>

namespace pixkiln {

EditCommands::EditCommands(const CommandContext &context) : Commands(context)
{
    Document *document = workspace->document();
    needPicture({applyRecipe});
    on(undo, [this] { m_undo.undo(); });
    on(redo, [this] { m_undo.redo(); });
    on(copyEdits, [this, document] {
        if (const QString path = workspace->currentPhoto(); workspace->isBrowsing()) {
            m_reads.run([saved = workspace->edits()->load(path)](auto &) { return saved.get(); },
                        [=, this](const Result<Recipe> &recipe) {
                            recipe ? copy(path, *recipe) : messages->post(Message::from("edits", recipe.error()));
                        });
        } else {
            copy(workspace->path(), document->recipe());
        }
    });
    on(pasteEdits, [this] { paste(); });
    on(savePreset, [this, document] { saveAsPreset(document->recipe().steps, {}); });
    on(applyRecipe, [this] {
        const QString path = prompts->openFile(window, applyRecipe->iconText(), QFileInfo(workspace->path()).path(),
                                               tr("Recipes and Lightroom presets (*.json *.xmp *.XMP)"));
        if (!path.isEmpty())
            addRecipeFile(path);
    });
    on(saveRecipe, [this] { saveRecipeFile(); });
    on(revert, [document] { document->setRecipe({}, {}, tr("Remove all steps")); });

    connect(&m_undo, &WindowUndo::changed, this, &EditCommands::follow);
    connect(workspace->folder(), &FolderModel::selectionChanged, this, &EditCommands::follow);
    connect(workspace->folder()->photos(), &PhotoIndex::changed, this, &EditCommands::follow);
    connect(document, &Document::sourceChanged, this, [this] { m_tried.clear(); });
    follow();
}

void EditCommands::follow()
{
    const Document &document = *workspace->document();
    const std::optional<QString> undone = m_undo.undoLabel(), redone = m_undo.redoLabel();
    undo->setEnabled(undone.has_value());
    redo->setEnabled(redone.has_value());
    undo->setText(undone ? tr("&Undo “%1”").arg(plainMenuText(*undone)) : tr("&Undo"));
    redo->setText(redone ? tr("&Redo “%1”").arg(plainMenuText(*redone)) : tr("&Redo"));
    for (QAction *action : {savePreset, saveRecipe, revert})
        action->setEnabled(!document.recipe().steps.isEmpty());
    const PhotoDetails *current = workspace->folder()->photos()->find(workspace->currentPhoto());
    copyEdits->setEnabled(workspace->isBrowsing() ? current && current->isEdited : !document.recipe().steps.isEmpty());
    pasteEdits->setEnabled(
        !m_copied.isEmpty()
        && (workspace->isBrowsing() ? workspace->folder()->selection()->hasSelection() : !document.isEmpty()));
}

void EditCommands::add(const FilterListEntry &entry, bool onTop)
{
    canvas->tools()->finish();
    const Recipe before = workspace->document()->recipe();
    append(entry.steps, entry.name, !entry.filter && !onTop);
    if (const Recipe &after = workspace->document()->recipe(); !entry.filter && after != before)
        m_tried = after.steps.last(entry.steps.size());
}

void EditCommands::preview(const FilterListEntry *entry)
{
    std::optional<Recipe> trial;
    if (entry && entry->isLook()) {
        trial = withAppended(entry->steps, true);
        trial->name = entry->name;
    }
    workspace->document()->setTrial(trial);
}

QList<StepId> EditCommands::triedLook() const
{
    const QList<Step> &steps = workspace->document()->recipe().steps;
    const auto isUntouched = [](Step tried, const Step &step) {
        tried.opacity = step.opacity;
        return tried == step;
    };
    QList<StepId> ids;
    if (steps.size() >= m_tried.size() && std::ranges::equal(m_tried, steps.last(m_tried.size()), isUntouched))
        std::ranges::transform(m_tried, std::back_inserter(ids), &Step::id);
    return ids;
}

Recipe EditCommands::withAppended(const QList<Step> &steps, bool replacesTried) const
{
    Recipe recipe = workspace->document()->recipe();
    const qsizetype replaced = replacesTried ? triedLook().size() : 0, first = recipe.steps.size() - replaced;
    // Assign the new steps' ids first, so that they do not reuse the ids of the steps being removed.
    recipe.steps += withoutIds(steps);
    recipe = withIds(std::move(recipe));
    recipe.steps.remove(first, replaced);
    return recipe;
}

void EditCommands::importLook(const QString &path)
{
    const Result<ImportedLook> look = importLightroomPreset(path, workspace->document()->filters());
    if (!look)
        return messages->post(Message::from("edits", look.error()));
    const QList<Step> steps{{.name = look->recipe.name, .steps = look->recipe.steps}};
    // Importing a preset again adds nothing, and another preset of that name is not replaced.
    Presets *presets = workspace->presets();
    QString name = look->recipe.name;
    for (int number = 2; presets->find(name) && withoutIds(presets->find(name)->recipe.steps) != steps; ++number)
        name = QStringLiteral("%1 (%2)").arg(look->recipe.name, QString::number(number));
    if (const Result<> saved = presets->save(name, steps); !saved)
        return messages->post(Message::from("edits", saved.error()));
    if (!workspace->document()->isEmpty())
        append(steps, name);
    messages->post({Message::Level::Notice, "edits",
                    tr("“%1” is now among the filters, under My presets. %2.").arg(name, asSentence(look->notice))});
}

void EditCommands::addRecipeFile(const QString &path)
{
    if (isLightroomPreset(path))
        return importLook(path);
    const Result<Recipe> recipe = readRecipe(path, workspace->document()->filters());
    if (!recipe)
        messages->post(Message::from("edits", recipe.error()));
    else
        append(recipe->steps, recipe->name.isEmpty() ? QFileInfo(path).fileName() : recipe->name);
}

void EditCommands::append(const QList<Step> &steps, const QString &name, bool replacesTried)
{
    Document *document = workspace->document();
    if (document->isEmpty())
        return messages->post({Message::Level::Notice, "open", tr("Open a picture first, or try the sample.")});
    canvas->tools()->finish();
    document->setRecipe(withAppended(steps, replacesTried), {}, tr("Add %1").arg(name));
    if (const QStringList notices = versionNotices({.steps = steps}, document->filters()); !notices.isEmpty())
        messages->post({Message::Level::Notice, "edits", notices.join(u'\n')});
}

QStringList EditCommands::pasteTargets() const
{
    QStringList targets = workspace->chosenPhotos();
    // After Select all, skip the picture that the edit was copied from, which would otherwise get its steps twice.
    if (targets.size() > 1)
        targets.removeAll(m_copiedFrom);
    return targets.size() > 1 || workspace->isBrowsing() || workspace->chosenPhotos().size() > 1
               ? targets
               : QStringList(workspace->path());
}

void EditCommands::copy(const QString &path, const Recipe &recipe)
{
    m_copied = recipe.steps;
    m_copiedFrom = path;
    follow();
    messages->post(
        {Message::Level::Success, "edits", tr("The edit is copied. Select pictures, then choose Paste edits.")});
}

void EditCommands::paste()
{
    canvas->tools()->finish();
    const QStringList targets = pasteTargets();
    auto *dialog = new PasteEditsDialog(m_copied, workspace->document()->filters(), int(targets.size()), window);
    connect(dialog, &QDialog::accepted, this, [this, dialog, targets] {
        messages->withdraw("edits");
        workspace->pastedEdits()->paste(targets, dialog->chosenSteps(), dialog->mode());
    });
    dialog->open();
}

void EditCommands::saveAsPreset(const QList<Step> &steps, const QString &suggestedName)
{
    const QString name = prompts->text(window, tr("Save preset"), tr("Name of the preset"), suggestedName);
    if (name.isEmpty())
        return;
    if (workspace->presets()->find(name)
        && !prompts->confirm(window, tr("Replace the preset “%1”?").arg(name), tr("A preset has that name already."),
                             tr("Replace")))
        return;
    if (const Result<> saved = workspace->presets()->save(name, steps); !saved)
        return messages->post(Message::from("edits", saved.error()));
    messages->post(
        {Message::Level::Success, "edits", tr("“%1” is now among the filters, under My presets.").arg(name)});
}

void EditCommands::deletePreset(const QString &name)
{
    if (!prompts->confirm(window, tr("Delete the preset “%1”?").arg(name),
                          tr("Pictures that it was added to keep their steps."), tr("Delete")))
        return;
    if (const Result<> removed = workspace->presets()->remove(name); !removed)
        messages->post(Message::from("edits", removed.error()));
}

void EditCommands::saveRecipeFile()
{
    const QString suggestion = QFileInfo(workspace->path()).dir().filePath(tr("recipe") + ".json");
    const QString path = prompts->saveFile(window, saveRecipe->iconText(), suggestion, tr("Recipes (*.json)"));
    if (path.isEmpty())
        return;
    const Document &document = *workspace->document();
    if (const Result<> saved = writeRecipe(path, document.recipe(), document.filters()); !saved)
        return messages->post(Message::from("edits", saved.error()));
    messages->post({Message::Level::Success, "edits", tr("Saved %1.").arg(QDir::toNativeSeparators(path))});
}

} // namespace pixkiln
