#pragma once

#include "ui/panels/dock.h"

class QMainWindow;

namespace pixkiln {

class Canvas;
class WorkshopCommands;
class Workspace;

/// The workshop's frame, which shows while a plugin is open in it. Closing it saves and closes that plugin.
class WorkshopDock : public Dock
{
    Q_OBJECT

public:
    WorkshopDock(Workspace *workspace, Canvas *canvas, WorkshopCommands *commands, QMainWindow *window);

protected:
    void closeEvent(QCloseEvent *event) override;

private:
    WorkshopCommands *m_commands;
};

} // namespace pixkiln
