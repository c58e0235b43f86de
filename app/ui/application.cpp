#include "ui/application.h"

#include "editor/preview/previewer.h"
#include "editor/workspace.h"
#include "ui/commands/plugincommands.h"
#include "ui/mainwindow.h"
#include "ui/prompts/prompts.h"
#include "ui/theme/theme.h"

#include <QApplication>

namespace pixkiln {

int runEditor(int argc, char **argv)
{
    const QApplication application(argc, argv);
    QApplication::setApplicationName(QStringLiteral("pixkiln"));
    QApplication::setApplicationVersion(QStringLiteral(PIXKILN_VERSION));

    // The picture is decoded, and the device opened, while the window is being built.
    Workspace workspace;
    QStringList files = QApplication::arguments().mid(1);
    files.removeOne(QStringLiteral("--"));
    workspace.open(PluginCommands::others(files));
    Previewer previewer(workspace.document(), {.device = workspace.device()});

    applyTheme(workspace.settings()->usesLightTheme() ? Theme::Light : Theme::Dark);
    Prompts prompts;
    MainWindow window(&workspace, &previewer, &prompts);
    window.takePlugins(files);
    window.show();
    return QApplication::exec();
}

} // namespace pixkiln
