#pragma once

#include <QDockWidget>

class QBoxLayout;

namespace pixkiln {

/// A panel's frame. Its title bar moves it, and has room for the panel's own buttons.
class Dock : public QDockWidget
{
    Q_OBJECT

public:
    /// Its object name is `name`Dock.
    Dock(const QString &name, const QString &title, QWidget *content, QWidget *parent);

    /// Lets the dock get smaller than its content, which then scrolls. This keeps a large panel from pushing the window
    /// off a small screen.
    void scrollWhenSqueezed();
    /// Adds `widget` at the right of the title bar.
    void addTool(QWidget *widget);
    /// Adds `widget` after the title, where a change of its width moves no button.
    void addSubtitle(QWidget *widget);
    /// Shows the panel, and raises it if it is tabbed with others.
    void reveal();

Q_SIGNALS:
    /// The user closed it with its own button.
    void dismissed();

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    QBoxLayout *m_tools;
};

} // namespace pixkiln
