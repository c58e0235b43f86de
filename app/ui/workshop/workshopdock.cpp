#include "ui/workshop/workshopdock.h"

#include "editor/workshop/workshop.h"
#include "ui/theme/buttonlabels.h"
#include "ui/theme/widgets.h"
#include "ui/workshop/workshopcommands.h"
#include "ui/workshop/workshoppanel.h"

#include <QCloseEvent>
#include <QDir>
#include <QMainWindow>
#include <QToolButton>

namespace pixkiln {

WorkshopDock::WorkshopDock(Workspace *workspace, Canvas *canvas, WorkshopCommands *commands, QMainWindow *window)
    : Dock("workshop", tr("Workshop"), new WorkshopPanel(workspace, canvas, commands), window), m_commands(commands)
{
    hide();
    scrollWhenSqueezed();
    QLabel *subtitle = named(quietLabel(), "workshop.plugin", tr("The open plugin"));
    subtitle->setMinimumWidth(1);
    addSubtitle(subtitle);
    const auto addButton = [this](QAction *action) {
        QToolButton *button = actionButton(action, "workshop", Qt::ToolButtonTextBesideIcon);
        addTool(button);
        return button;
    };
    addButton(commands->run);
    addButton(commands->check);
    QToolButton *share = addButton(commands->share), *makePlugin = addButton(commands->makePlugin);
    addTool(actionButton(commands->showFolder, "workshop"));
    dropLabelsWhenNarrow(titleBarWidget());

    connect(commands, &WorkshopCommands::opened, this, [=, this] {
        const PluginFiles &files = *commands->workshop()->files();
        subtitle->setText(QFileInfo(files.path()).fileName());
        subtitle->setToolTip(plainToolTip(QDir::toNativeSeparators(files.path())));
        share->setVisible(!files.isBare());
        makePlugin->setVisible(files.isBare());
        const bool wasHidden = isHidden();
        reveal();
        if (wasHidden)
            window->resizeDocks({this}, {std::clamp(window->width() * 2 / 5, 420, 900)}, Qt::Horizontal);
        widget()->setFocus();
    });
}

void WorkshopDock::closeEvent(QCloseEvent *event)
{
    if (m_commands->close())
        Dock::closeEvent(event);
    else
        event->ignore();
}

} // namespace pixkiln
