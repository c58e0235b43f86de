#include "ui/window/bars.h"

#include "core/base/text.h"
#include "editor/workspace.h"
#include "ui/commands/windowcommands.h"
#include "ui/theme/buttonlabels.h"
#include "ui/theme/widgets.h"
#include "ui/window/viewswitch.h"

#include <QMainWindow>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace pixkiln {

void addToolBar(QMainWindow *window, const WindowCommands &commands, ViewSwitch *views)
{
    QToolBar *bar = named(window->addToolBar(Text::tr("Tools")), "toolBar", Text::tr("Tools"));
    bar->setMovable(false);
    const auto add = [bar](Qt::ToolButtonStyle style, std::initializer_list<QAction *> actions) {
        for (QAction *action : actions) {
            QToolButton *button = actionButton(action, "toolBar", style);
            button->setIconSize(bar->iconSize());
            button->setMinimumSize(30, 28);
            bar->addWidget(button);
        }
    };
    const auto addStretch = [bar] {
        auto *space = new QWidget;
        space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        bar->addWidget(space);
    };
    // Edit has no use while editing, but its button says which view this is.
    auto *editing = new QAction(commands.browse->edit->icon(), commands.browse->edit->iconText(), bar);
    editing->setObjectName(commands.browse->edit->objectName());
    editing->setToolTip(commands.browse->edit->toolTip());
    editing->setCheckable(true);
    editing->setChecked(true);
    QObject::connect(commands.browse->edit, &QAction::toggled, editing, &QAction::setChecked);
    QObject::connect(editing, &QAction::triggered, bar, [editing, workspace = commands.workspace] {
        editing->setChecked(true);
        workspace->setBrowsing(false);
    });
    add(Qt::ToolButtonTextBesideIcon, {commands.browse->browse, editing});
    bar->addSeparator();
    add(Qt::ToolButtonTextBesideIcon, {commands.file->open, commands.file->exportPictures});
    bar->addSeparator();
    add(Qt::ToolButtonIconOnly, {commands.edit->undo, commands.edit->redo});
    const qsizetype firstForEditing = bar->actions().size();
    bar->addSeparator();
    add(Qt::ToolButtonTextBesideIcon, {commands.view->crop});
    add(Qt::ToolButtonIconOnly, {commands.view->straighten, commands.view->perspective});
    for (QMenu *menu : {commands.retouch->retouchMenu(), commands.retouch->maskMenu(), commands.layers->menu()}) {
        // The button gets an action of its own, since one with a menu would block while that is open.
        auto *action = new QAction(menu->icon(), menu->title().remove(u'&'), bar);
        action->setObjectName(menu->objectName().chopped(4));
        const auto follow = [=] { action->setEnabled(menu->menuAction()->isEnabled()); };
        QObject::connect(menu->menuAction(), &QAction::enabledChanged, action, follow);
        follow();
        add(Qt::ToolButtonTextBesideIcon, {action});
        const QWidget *button = bar->widgetForAction(bar->actions().constLast());
        QObject::connect(action, &QAction::triggered, menu,
                         [=] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    }
    addStretch();
    add(Qt::ToolButtonTextBesideIcon,
        {commands.view->after, commands.view->split, commands.view->sideBySide, commands.view->difference});
    add(Qt::ToolButtonIconOnly, {commands.view->pin});
    addStretch();
    add(Qt::ToolButtonIconOnly, {commands.view->zoomOut, commands.view->zoomIn});
    add(Qt::ToolButtonTextOnly, {commands.view->fit, commands.view->actualSize});
    dropLabelsWhenNarrow(bar);
    views->addEditTools(bar->actions().mid(firstForEditing));
}

} // namespace pixkiln
