#pragma once

class QMenuBar;
class QWidget;

namespace pixkiln {

// Informational windows, none of which is modal.

/// The shortcuts of every action in `menus`, and the keys of the canvas and the controls.
void showShortcuts(QWidget *parent, const QMenuBar &menus);

} // namespace pixkiln
