#pragma once

#include "ui/commands/commands.h"

#include <QMainWindow>

namespace pixkiln {

class CenterArea;
class Panels;
class Previewer;
class ViewSwitch;
class Workshop;
struct WindowCommands;

/// Arranges the canvas, the panels and the commands, and connects them.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    /// All three must outlive the window. `previewer` renders the workspace's document.
    MainWindow(Workspace *workspace, Previewer *previewer, Prompts *prompts);
    ~MainWindow() override;

    Canvas *canvas() const { return m_canvas; }
    MessageBar *messages() const { return m_messages; }
    const Workshop &workshop() const;
    /// Whether background work is about to change what the canvas shows.
    bool isChanging() const;

    /// Handles the plugins among `paths` as if they were dropped on the window, once the event loop runs.
    void takePlugins(const QStringList &paths);

    /// No context menu: docks are shown and hidden only from the Window menu.
    QMenu *createPopupMenu() override { return nullptr; }

protected:
    void showEvent(QShowEvent *event) override;
    void childEvent(QChildEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dragLeaveEvent(QDragLeaveEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    void connectWorkspace();
    void followView();
    void followTitle();

    Workspace *m_workspace;
    Canvas *m_canvas = nullptr;
    MessageBar *m_messages = nullptr;
    std::unique_ptr<const WindowCommands> m_commands;
    CenterArea *m_center = nullptr;
    Panels *m_panels = nullptr;
    ViewSwitch *m_switch = nullptr;
};

} // namespace pixkiln
