#include "ui/commands/commands.h"

#include "editor/workspace.h"
#include "ui/theme/icons.h"

#include <QWidget>

namespace pixkiln {

Commands::Commands(const CommandContext &context) : QObject(context.window), CommandContext(context) {}

QAction *Commands::make(const char *name, const QString &text, const QString &keys, const char *icon)
{
    auto *action = new QAction(text, this);
    action->setObjectName(name);
    action->setIconText(QString(text).remove(u'&').remove(u'…'));
    action->setIconVisibleInMenu(false);
    if (icon)
        action->setIcon(lineIcon(icon));
    if (!keys.isEmpty()) {
        action->setShortcuts(QKeySequence::listFromString(keys));
        action->setToolTip(
            tr("%1 (%2)").arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
    }
    return action;
}

void Commands::needPicture(const QList<QAction *> &actions)
{
    const auto follow = [this, actions] {
        for (QAction *action : actions)
            action->setEnabled(!workspace->document()->isEmpty());
    };
    connect(workspace->document(), &Document::sourceChanged, this, follow);
    follow();
}

} // namespace pixkiln
