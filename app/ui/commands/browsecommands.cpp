#include "ui/commands/browsecommands.h"

#include "editor/workspace.h"
#include "ui/browse/annotationpanel.h"
#include "ui/browse/browsepage.h"
#include "ui/browse/loupe.h"
#include "ui/browse/querybar.h"
#include "ui/commands/mergecommands.h"
#include "ui/commands/ratingcommands.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/widgets.h"

#include <QFileInfo>
#include <QMenu>
#include <QToolButton>

namespace pixkiln {

using View = BrowsePage::View;

BrowseCommands::BrowseCommands(const CommandContext &context, BrowsePage *page, RatingCommands *rating)
    : Commands(context), m_page(page), m_menu(named(new QMenu(tr("Ph&oto"), window), "photoMenu", tr("Photo")))
{
    for (QAction *action :
         {browse, edit, grid, loupe, compare, focus, shootingData, onlyPicks, subfolders, pairs, bursts})
        action->setCheckable(true);
    connectViews();
    connectQuery();
    connectFiles();

    QMenu *shown = named(new QMenu(tr("Sho&w"), window), "showMenu", tr("Show"));
    shown->addActions({search, onlyPicks, subfolders, pairs, bursts, expand, folders});
    const auto *merging = new MergeCommands(context);
    for (const QList<QAction *> &group : {QList{browse, edit},
                                          {grid, loupe, compare, fullScreen, focus, shootingData, shown->menuAction()},
                                          rating->menus() + QList{rating->autoAdvance, describe, look},
                                          {merging->hdr, merging->focus},
                                          {rename, move, trash}}) {
        m_menu->addActions(group);
        m_menu->addSeparator();
    }
    for (QAction *action : {grid, loupe, compare, focus, shootingData, bursts, subfolders})
        page->addTool(actionButton(action, "browse.button"));

    connect(page, &BrowsePage::viewChanged, this, &BrowseCommands::follow);
    connect(workspace, &Workspace::browsingChanged, this, &BrowseCommands::follow);
    connect(workspace, &Workspace::openingChanged, this, &BrowseCommands::follow);
    connect(workspace->folder(), &FolderModel::selectionChanged, this, &BrowseCommands::follow);
    connect(workspace->folder(), &FolderModel::queryChanged, this, &BrowseCommands::follow);
    follow();
}

QList<QAction *> BrowseCommands::onlyInBrowse() const
{
    return {edit,   grid,    loupe,    compare, fullScreen, focus, search, subfolders,
            expand, folders, describe, look,    rename,     move,  trash};
}

void BrowseCommands::connectViews()
{
    on(browse, [this] {
        workspace->setBrowsing(true);
        m_page->setView(View::Grid);
    });
    on(edit, [this] { workspace->setBrowsing(false); });
    on(grid, [this] { m_page->setView(View::Grid); });
    on(loupe, [this] { m_page->setView(View::Loupe); });
    on(compare, [this] { m_page->setView(View::Compare); });
    on(fullScreen, [this] {
        if (m_page->view() == View::Grid)
            m_page->setView(View::Loupe);
        setBare(!m_stateBeforeBare);
    });
    on(focus, [this](bool shown) {
        m_page->loupe()->setShowsFocus(shown);
        if (shown && m_page->view() == View::Grid)
            m_page->setView(View::Loupe);
    });
    on(shootingData, [this](bool shown) { m_page->loupe()->setShowsShootingData(shown); });
    on(search, [this] { m_page->queryBar()->focusSearch(); });
    on(folders, [this] { m_page->focusFolders(); });
    on(describe, [this] { m_page->annotations()->focusFirstField(); });
}

void BrowseCommands::connectQuery()
{
    FolderModel *folder = workspace->folder();
    const auto changing = [folder](auto change) {
        return [=](bool on) {
            PhotoQuery query = folder->query();
            change(query, on);
            folder->setQuery(query);
        };
    };
    on(onlyPicks, changing([](PhotoQuery &query, bool on) {
           query.flagged = on ? PhotoQuery::Flagged::Picked : PhotoQuery::Flagged::Any;
       }));
    on(pairs, changing([](PhotoQuery &query, bool on) { query.joinsPairs = on; }));
    on(bursts, changing([](PhotoQuery &query, bool on) { query.stacksBursts = on; }));
    on(subfolders, [this](bool shown) { workspace->setShowsSubfolders(shown); });
    on(expand, [folder] { folder->toggleBurst(QString(folder->currentPath())); });
}

void BrowseCommands::connectFiles()
{
    on(look, [this] { chooseLook(); });
    on(rename, [this] {
        const QStringList photos = workspace->chosenPhotos();
        const QString pattern = prompts->text(
            window, tr("Rename"),
            tr("The new name. It may have {name}, {n}, {n:3}, {folder}, {date}, {time} and {camera}."),
            photos.size() == 1 ? QFileInfo(photos.first()).completeBaseName().replace(u'{', "{{").replace(u'}', "}}")
                               : "{date}-{n:3}");
        if (!pattern.isEmpty())
            m_mover.rename(photos, pattern);
    });
    on(move, [this] {
        const QStringList photos = workspace->chosenPhotos();
        if (const QString folder = prompts->folder(window, tr("Move to"), QFileInfo(photos.value(0)).path());
            !folder.isEmpty())
            m_mover.move(photos, folder);
    });
    on(trash, [this] {
        const QStringList photos = workspace->chosenPhotos();
        const QString what =
            photos.size() == 1 ? QFileInfo(photos.first()).fileName() : tr("%1 photos").arg(photos.size());
        if (prompts->confirm(
                window, tr("Move %1 to the trash?").arg(what),
                tr("Sidecars go along, and so does the JPEG of a raw file. Your file manager can restore them."),
                tr("Move to the trash")))
            m_mover.trash(photos);
    });
}

void BrowseCommands::chooseLook()
{
    QMenu *looks = named(new QMenu(window), "lookMenu", tr("Looks"));
    looks->setAttribute(Qt::WA_DeleteOnClose);
    for (const Preset &preset : workspace->presets()->all()) {
        const Recipe &recipe = preset.recipe;
        const QList<Step> steps = stepsOf(preset);
        looks
            ->addAction(
                plainMenuText(recipe.name), this,
                [=, this] { workspace->pastedEdits()->paste(workspace->chosenPhotos(), steps, PasteMode::Append); })
            ->setObjectName("look." + recipe.name);
    }
    looks->setActiveAction(looks->actions().value(0));
    looks->popup(m_page->mapToGlobal(m_page->rect().center()) - looks->rect().center());
}

void BrowseCommands::setBare(bool bare)
{
    if (bare == m_stateBeforeBare.has_value())
        return;
    const Qt::WindowStates state = m_stateBeforeBare.value_or(window->windowState() | Qt::WindowFullScreen);
    m_stateBeforeBare = bare ? std::optional(window->windowState()) : std::nullopt;
    m_page->setBare(bare);
    Q_EMIT bareChanged(bare);
    window->setWindowState(state);
}

void BrowseCommands::follow()
{
    const FolderModel &folder = *workspace->folder();
    const bool browsing = workspace->isBrowsing();
    browse->setChecked(browsing);
    edit->setChecked(!browsing);
    for (const auto &[action, view] : {std::pair(grid, View::Grid), {loupe, View::Loupe}, {compare, View::Compare}})
        action->setChecked(m_page->view() == view);
    onlyPicks->setChecked(folder.query().flagged == PhotoQuery::Flagged::Picked);
    pairs->setChecked(folder.query().joinsPairs);
    bursts->setChecked(folder.query().stacksBursts);
    expand->setEnabled(folder.burstOf(folder.currentPath()));
    for (QAction *action : {loupe, compare, fullScreen, describe, look, rename, move, trash})
        action->setEnabled(workspace->folder()->selection()->hasSelection());
    if (!browsing || m_page->view() == View::Grid)
        setBare(false);
}

} // namespace pixkiln
