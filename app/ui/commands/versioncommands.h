#pragma once

#include "ui/commands/commands.h"

class QMenu;

namespace pixkiln {

/// What acts on the open picture's versions: several edits of one picture, each with a name.
class VersionCommands : public Commands
{
    Q_OBJECT

public:
    explicit VersionCommands(const CommandContext &context);

    QAction *const create = make("newVersion", tr("&New version…"), "Ctrl+'", "versions");
    QAction *const rename = make("renameVersion", tr("&Rename this version…"));
    QAction *const remove = make("deleteVersion", tr("&Delete this version…"), {}, "delete");

    /// Those three, and an item for each version.
    QMenu *menu() const { return m_menu; }
    void use(const QString &name);

private:
    /// Asks until the name is free, or is `own`. Empty if the user cancels.
    QString askName(const QAction *action, QString suggestion, const QString &own = {});
    void listVersions();

    QMenu *m_menu;
};

} // namespace pixkiln
