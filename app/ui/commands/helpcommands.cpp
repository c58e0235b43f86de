#include "ui/commands/helpcommands.h"

#include "editor/workspace.h"
#include "ui/canvas/canvas.h"
#include "ui/dialogs/about.h"
#include "ui/dialogs/listdialogs.h"
#include "ui/dialogs/manualdialog.h"
#include "ui/panels/messagebar.h"

#include <QDir>
#include <QMenuBar>

namespace pixkiln {

HelpCommands::HelpCommands(const CommandContext &context) : Commands(context)
{
    on(manual, [this] { showManual(); });
    on(shortcuts, [this] { showShortcuts(window, *window->findChild<QMenuBar *>()); });
    on(diagnostics, [this] { copyDiagnostics(window, *workspace, *canvas->previewer()); });
    on(about, [this] { showAbout(window); });
}

void HelpCommands::showManual()
{
    const QString page = manualPath(workspace->isBrowsing() ? "browsing.md" : "editing.md");
    if (!QFileInfo::exists(page)) {
        return messages->post({Message::Level::Error, "manual",
                               tr("The manual is not installed: %1 is missing.").arg(QDir::toNativeSeparators(page))});
    }
    if (!m_manual)
        m_manual = new ManualDialog(page, window);
    m_manual->show();
    m_manual->raise();
    m_manual->activateWindow();
}

} // namespace pixkiln
