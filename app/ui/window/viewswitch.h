#pragma once

#include <QActionGroup>

#include <optional>

class QMainWindow;

namespace pixkiln {

/// Switches a window between Edit and Browse. Each has actions of its own, so a key can have a meaning in both.
class ViewSwitch : public QObject
{
    Q_OBJECT

public:
    explicit ViewSwitch(QMainWindow *window);

    /// An action with a menu stands for all that is in it.
    void addEditActions(const QList<QAction *> &actions);
    void addBrowseActions(const QList<QAction *> &actions);
    /// These entries of the toolbar show only while editing.
    void addEditTools(const QList<QAction *> &tools) { m_editTools += tools; }

    /// Browse has no docks. They come back as they were.
    void setBrowsing(bool browsing);
    /// Hides the bars too.
    void setBare(bool bare);

private:
    QMainWindow *m_window;
    QActionGroup m_editing{this}, m_browsing{this};
    QList<QAction *> m_editTools;
    std::optional<QByteArray> m_docks;
};

} // namespace pixkiln
