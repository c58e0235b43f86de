#pragma once

class QMainWindow;

namespace pixkiln {

class CenterArea;
class Panels;
class ViewSwitch;
struct WindowCommands;

// Both tell `views` which of their entries are for Edit, and which for Browse.

void addMenus(QMainWindow *window, const WindowCommands &commands, Panels *panels, CenterArea *center,
              ViewSwitch *views);
void addToolBar(QMainWindow *window, const WindowCommands &commands, ViewSwitch *views);

} // namespace pixkiln
