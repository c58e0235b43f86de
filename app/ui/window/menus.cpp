#include "ui/window/bars.h"

#include "core/base/text.h"
#include "ui/commands/windowcommands.h"
#include "ui/theme/widgets.h"
#include "ui/window/centerarea.h"
#include "ui/window/filterlibrary.h"
#include "ui/window/panels.h"
#include "ui/window/viewswitch.h"

#include <QMainWindow>
#include <QMenuBar>

namespace pixkiln {

namespace {

/// Adds groups of actions with lines between them.
void addGroups(QMenu *menu, const QList<QList<QAction *>> &groups)
{
    for (const QList<QAction *> &group : groups) {
        if (!menu->isEmpty())
            menu->addSeparator();
        menu->addActions(group);
    }
}

void separateViews(const QMainWindow &window, const WindowCommands &commands, ViewSwitch *views)
{
    QList<QAction *> editing{commands.file->save,
                             commands.file->copyPicture,
                             commands.edit->saveRecipe,
                             commands.edit->applyRecipe,
                             commands.edit->savePreset,
                             commands.edit->revert,
                             commands.versions->menu()->menuAction()};
    for (const char *name : {"filtersMenu", "stepMenu", "pluginsMenu", "viewMenu", "windowMenu"})
        editing += window.findChild<QMenu *>(name)->actions();
    for (QAction *shared :
         {commands.view->zoomIn, commands.view->zoomOut, commands.view->fit, commands.view->actualSize,
          commands.view->lightTheme, commands.view->displayProfile, commands.view->fullScreen,
          window.findChild<QAction *>("focusPicture"), commands.plugins->install, commands.plugins->manage})
        editing.removeAll(shared);
    views->addEditActions(editing);
    views->addBrowseActions(commands.browse->onlyInBrowse() << commands.rating->pick);
}

} // namespace

void addMenus(QMainWindow *window, const WindowCommands &commands, Panels *panels, CenterArea *center,
              ViewSwitch *views)
{
    QMenuBar *bar = named(window->menuBar(), "menuBar", Text::tr("Menus"));
    const auto addMenu = [bar](const char *name, const QString &title) {
        return named(bar->addMenu(title), name, QString(title).remove(u'&'));
    };
    const auto addItem = [](QMenu *menu, const char *name, const QString &text, const char *keys, auto run) {
        menu->addAction(text, QKeySequence(keys), menu, run)->setObjectName(name);
    };
    addGroups(addMenu("fileMenu", Text::tr("&File")),
              {{commands.file->create, commands.file->open, commands.file->openFolder,
                commands.file->recentMenu()->menuAction(), commands.file->openOriginal, commands.file->openSample},
               {commands.file->previous, commands.file->next},
               {commands.file->save, commands.file->sidecars, commands.file->exportPictures},
               {commands.edit->saveRecipe, commands.edit->applyRecipe},
               {commands.file->close, commands.file->quit}});
    addGroups(addMenu("editMenu", Text::tr("&Edit")),
              {{commands.edit->undo, commands.edit->redo},
               {commands.file->copyPicture, commands.file->pastePicture},
               {commands.edit->copyEdits, commands.file->selectAll, commands.edit->pasteEdits},
               {commands.versions->menu()->menuAction(), commands.edit->savePreset, commands.edit->revert}});

    bar->addMenu(commands.browse->menu());
    QMenu *filters = addMenu("filtersMenu", Text::tr("F&ilters"));
    addItem(filters, "findFilter", Text::tr("Fi&nd a filter or command"), "Ctrl+K",
            [panels] { panels->focusSearch(); });
    addGroups(filters, {{commands.view->crop, commands.view->straighten, commands.view->perspective},
                        {commands.retouch->retouchMenu()->menuAction(), commands.retouch->maskMenu()->menuAction(),
                         commands.layers->menu()->menuAction()}});
    bar->addMenu(commands.step->menu());
    addGroups(
        addMenu("pluginsMenu", Text::tr("&Plugins")),
        {{commands.plugins->install, commands.plugins->manage, commands.plugins->openFolder},
         {commands.workshop->create, commands.workshop->paste, commands.workshop->open, commands.workshop->editStep},
         {commands.workshop->run, commands.workshop->makePlugin, commands.workshop->check, commands.workshop->share,
          commands.workshop->showFolder}});

    addGroups(addMenu("viewMenu", Text::tr("&View")),
              {{commands.view->after, commands.view->split, commands.view->splitRows, commands.view->sideBySide,
                commands.view->difference},
               {commands.view->oneStep, commands.view->pin, commands.view->pinReference, commands.view->pinCameraJpeg,
                commands.view->clipping, commands.view->highlights},
               {commands.view->zoomIn, commands.view->zoomOut, commands.view->fit, commands.view->actualSize},
               {commands.view->lightTheme, commands.view->thumbnails, commands.view->displayProfile}});

    QMenu *windowMenu = addMenu("windowMenu", Text::tr("&Window"));
    windowMenu->addActions(panels->toggles());
    windowMenu->addSeparator();
    addItem(windowMenu, "resetPanels", Text::tr("&Reset the panels"), "", [panels] { panels->reset(); });
    addItem(windowMenu, "focusPicture", Text::tr("Go to the &picture"), "F6", [center] { center->focusPicture(); });
    addItem(windowMenu, "focusControls", Text::tr("Go to the &controls"), "F7", [panels] { panels->focusControls(); });
    windowMenu->addAction(commands.view->fullScreen);

    addGroups(addMenu("helpMenu", Text::tr("&Help")),
              {{commands.help->manual, commands.help->shortcuts}, {commands.help->diagnostics, commands.help->about}});

    separateViews(*window, commands, views);
    // These come and go with the plugins, so the library enables them itself.
    panels->library()->listIn(filters);
}

} // namespace pixkiln
