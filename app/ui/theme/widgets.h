#pragma once

#include <QLabel>

class QAction;
class QBoxLayout;
class QTabBar;
class QToolButton;
class QTreeWidget;

namespace pixkiln {

// Small parts that panels and dialogs share.

/// Gives `widget` the name that tests find it by, and the one that screen readers speak.
template <typename Widget>
Widget *named(Widget *widget, const QString &objectName, const QString &accessibleName)
{
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    return widget;
}

/// A label that never reads its text as markup.
QLabel *plainLabel(const QString &text = {});
/// The same, in the secondary text color.
QLabel *quietLabel(const QString &text = {});

/// A flat button for `action`, named `prefix`.<the action's name>.
QToolButton *actionButton(QAction *action, const QString &prefix, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
QToolButton *iconButton(const QString &icon, const QString &objectName, const QString &label);

QTabBar *makeTabBar(const QString &objectName, const QString &title);
/// A flat table without a frame or a selection.
QTreeWidget *makeTable(const QString &objectName, const QString &title, const QStringList &columns);
/// Adds or removes rows at the end. The other rows, the selection and the scroll position are preserved.
void setRowCount(QTreeWidget *table, int count);

QBoxLayout *column(QWidget *parent, QMargins margins = {}, int spacing = 0);
QBoxLayout *row(QWidget *parent, QMargins margins = {}, int spacing = 0);

/// `font` made `factor` times as large.
QFont scaledFont(QFont font, double factor, QFont::Weight weight = QFont::Normal);

/// Escapes `text` so that a tool tip shows it literally.
QString plainToolTip(const QString &text);
/// Escapes `text` so that a menu item or button shows it literally.
QString plainMenuText(QString text);
/// Capitalizes a message from the lower layers, unless it starts with a file name.
QString asSentence(QString text);
QString millisecondsText(double ms);
QString bytesText(qint64 bytes);

} // namespace pixkiln
