#include "ui/window/viewswitch.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>

namespace pixkiln {
namespace {

void addAll(QActionGroup &group, const QList<QAction *> &actions)
{
    for (QAction *action : actions) {
        group.addAction(action);
        if (action->menu())
            addAll(group, action->menu()->actions());
    }
}

} // namespace

ViewSwitch::ViewSwitch(QMainWindow *window) : QObject(window), m_window(window)
{
    m_editing.setObjectName("editing");
    m_browsing.setObjectName("browsing");
    for (QActionGroup *group : {&m_editing, &m_browsing})
        group->setExclusionPolicy(QActionGroup::ExclusionPolicy::None);
}

void ViewSwitch::addEditActions(const QList<QAction *> &actions)
{
    addAll(m_editing, actions);
}

void ViewSwitch::addBrowseActions(const QList<QAction *> &actions)
{
    addAll(m_browsing, actions);
}

void ViewSwitch::setBrowsing(bool browsing)
{
    m_editing.setEnabled(!browsing);
    m_browsing.setEnabled(browsing);
    for (QAction *tool : std::as_const(m_editTools))
        tool->setVisible(!browsing);
    if (browsing && !m_docks) {
        m_docks = m_window->saveState();
        for (QDockWidget *dock : m_window->findChildren<QDockWidget *>())
            dock->hide();
    } else if (!browsing && m_docks) {
        m_window->restoreState(std::exchange(m_docks, {}).value_or(QByteArray()));
    }
}

void ViewSwitch::setBare(bool bare)
{
    // A menu bar that is hidden would lose its shortcuts.
    m_window->menuBar()->setMaximumHeight(bare ? 0 : QWIDGETSIZE_MAX);
    m_window->statusBar()->setVisible(!bare);
    m_window->findChild<QToolBar *>("toolBar")->setVisible(!bare);
}

} // namespace pixkiln
