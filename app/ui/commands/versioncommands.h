#pragma once

#include "ui/commands/commands.h"

class QMenu;

namespace pixkiln {

/// Commands for the open picture's versions, which are separate named edits of the same picture.
class VersionCommands : public Commands
{
    Q_OBJECT

public:
    explicit VersionCommands(const CommandContext &context);

    QAction *const create = make("newVersion", tr("&New version…"), "Ctrl+'", "versions");
    QAction *const rename = make("renameVersion", tr("&Rename this version…"));
    QAction *const remove = make("deleteVersion", tr("&Delete this version…"), {}, "delete");

    /// A menu of these three actions, and an item for each version.
    QMenu *menu() const { return m_menu; }
    void use(const QString &name);

private:
    /// Asks until the name is unused or equals `own`. Empty if the user cancels.
    QString askName(const QAction *action, QString suggestion, const QString &own = {});
    void listVersions();

    QMenu *m_menu;
};

} // namespace pixkiln
