#pragma once

#include <QObject>

namespace pixkiln {

/// Makes the window's shortcuts work while a text field has the keyboard.
///
/// On X11 such a field takes Ctrl+E and Ctrl+K for itself, as Emacs would. This leaves them to the window. And before
/// any shortcut acts, what was typed in the field takes effect, as if Enter had been pressed.
class FieldShortcuts : public QObject
{
public:
    explicit FieldShortcuts(QObject *parent);

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;
};

} // namespace pixkiln
