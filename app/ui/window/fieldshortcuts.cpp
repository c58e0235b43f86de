#include "ui/window/fieldshortcuts.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace pixkiln {

FieldShortcuts::FieldShortcuts(QObject *parent) : QObject(parent)
{
    qApp->installEventFilter(this);
}

bool FieldShortcuts::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride && watched->isWidgetType()) {
        const QKeyCombination keys = static_cast<QKeyEvent *>(event)->keyCombination();
        if (keys == (Qt::CTRL | Qt::Key_E) || keys == (Qt::CTRL | Qt::Key_K)) {
            event->ignore();
            return true;
        }
    } else if (event->type() == QEvent::Shortcut) {
        if (auto *field = qobject_cast<QLineEdit *>(QApplication::focusWidget()); field && field->isModified())
            Q_EMIT field->editingFinished();
    }
    return false;
}

} // namespace pixkiln
