#pragma once

#include "ui/commands/windowcommands.h"

#include <QImage>
#include <QObject>
#include <QTimer>

class QMenu;

namespace pixkiln {

class FilterListModel;
class FilterPanel;
struct FilterListEntry;

/// Offers the filters, looks and presets in a panel and in a menu, and adds the one that is chosen. It keeps their
/// thumbnails in step with the edit, and lets the panel's search find the window's commands.
class FilterLibrary : public QObject
{
    Q_OBJECT

public:
    FilterLibrary(const WindowCommands &commands, QObject *parent);

    /// The caller must give it a parent.
    FilterPanel *panel() const { return m_panel; }
    /// Ends `menu` with a submenu for each category. Each action is named after its entry's key.
    void listIn(QMenu *menu);

Q_SIGNALS:
    void stepAdded();

private:
    void followThumbnails();
    void findPlaceholder();
    void choose(const FilterListEntry &entry, bool onTop);
    void fillMenu(QMenu *menu);

    const WindowCommands m_commands;
    FilterListModel *m_model;
    FilterPanel *m_panel;
    QTimer m_settling;                       ///< Runs from a change of the edit until the thumbnails follow it.
    std::pair<QString, QImage> m_cameraJpeg; ///< The raw file that is being opened, and its JPEG.
    QList<QMenu *> m_categories;
};

} // namespace pixkiln
