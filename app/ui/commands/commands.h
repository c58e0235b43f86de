#pragma once

#include <QAction>

namespace pixkiln {

class Canvas;
class MessageBar;
class Prompts;
class Workspace;

/// The objects that commands act on. All of them must outlive the commands.
struct CommandContext {
    QWidget *window;
    Workspace *workspace;
    Canvas *canvas;
    MessageBar *messages;
    Prompts *prompts;
};

/// A family of actions with the code that they run. Menus, the tool bar and panels only show them.
class Commands : public QObject, protected CommandContext
{
    Q_OBJECT

protected:
    explicit Commands(const CommandContext &context);

    /// `keys` is a list such as "Ctrl+Shift+Z; Ctrl+Y".
    QAction *make(const char *name, const QString &text, const QString &keys = {}, const char *icon = nullptr);
    /// These actions are enabled only while a picture is open.
    void needPicture(const QList<QAction *> &actions);

    template <typename Run>
    void on(QAction *action, Run run)
    {
        connect(action, &QAction::triggered, this, std::move(run));
    }
};

} // namespace pixkiln
